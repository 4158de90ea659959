import { code, shortened } from "@nerviz/basics/wording";
import { block, type CommitEvent, type Verdict } from "@nerviz/core";
import type { CommitMessage, RequireContext } from "./options.js";

/** git words these itself. */
const BY_GIT = /^(Merge |Revert "|(fixup|squash|amend)! )/;
/** Its start is left to the shell, so nothing is known of its form. */
const UNRESOLVED = /^("?\$[({\w]|\u2026|`)/;

export function fits(message: string, { pattern }: CommitMessage): boolean {
  const whole = message.replaceAll("\r\n", "\n").trim();
  const subject = whole.split("\n")[0] ?? "";
  return (
    BY_GIT.test(subject) ||
    pattern.some((source) => [subject, whole].some((text) => new RegExp(source).test(text)))
  );
}

export function judgeMessage(
  { message, scope }: CommitEvent,
  { options, watched }: RequireContext,
): Verdict<"block"> | undefined {
  const rule = options.commitMessage;
  if (
    !rule ||
    message === "" ||
    (scope === "call" && UNRESOLVED.test(message)) ||
    watched(() => fits(message, rule), 5)
  )
    return undefined;
  const subject = shortened(message.trim().split("\n")[0] ?? "", 80);
  const forms = rule.pattern.map((source) => `/${source}/`).join(" or ");
  return block(
    `The commit message ${code(subject)} does not match ${forms}.\n${rule.reason ?? "Word it in that form."}`,
    { rule: rule.id },
  );
}
