import { isBinary } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import { block, type CommitEvent, type CommitFile, type Finding } from "@nerviz/core";
import { findSecrets } from "@nerviz/secrets";
import type { GuardContext, Refusal } from "../verdicts.js";
import { isSecretFile } from "./files.js";
import { leaksIn, linesOfFile } from "./lines.js";

const NO_COMMIT = "0".repeat(40);
const RULE = "secret-commit";

/** With no path it is in the message. */
type Credential = Pick<Finding, "path" | "line"> & { readonly kind: string };

export async function judgeCredentials(
  { files, message, base }: CommitEvent,
  context: GuardContext,
): Promise<Refusal> {
  const found: Credential[] = [];
  for (const file of await files()) found.push(...(await credentialsIn(file, base, context)));
  found.push(...findSecrets(message).map(({ kind }) => ({ kind })));
  if (found.length === 0) return undefined;
  const places = found.map(
    ({ path = "the commit message", line, kind }) => `${path}${line ? `:${line}` : ""} (${kind})`,
  );
  const findings = found.map(({ path, line, kind }): Finding => {
    const fix =
      "Revoke it, and take it out of every commit. For one that is not real, put `nerviz-allow-secret` on its line.";
    return {
      rule: RULE,
      severity: "error",
      path,
      line,
      message: `${path ? "holds" : "The message holds"} a credential (${kind}).`,
      fix,
    };
  });
  return block(
    `This commit would hold a credential: ${listOf(places, 10)}.\nMove it to an ignored file or the environment, and stage the file again. For one that is not real, put \`nerviz-allow-secret\` on its line.`,
    { rule: RULE, findings },
  );
}

/** Only those that the commit adds: one that is in the history already is not this commit's fault. */
async function credentialsIn(
  file: CommitFile,
  base: string | undefined,
  context: GuardContext,
): Promise<Credential[]> {
  const { path, kind, content, previous } = file;
  // A file that this very command rewrites in a way that cannot be read may be the fix.
  const text = await content();
  if (!text) return [];
  const found = isBinary(text) ? [] : findSecrets(text);
  if (found.length === 0) {
    // A file that the project lists and has committed, such as an encrypted one, is meant to be there.
    const isMeant = text.includes("nerviz-allow-secret") || (kind === "modified" && context.options.secrets);
    if (isMeant || !isSecretFile(path, context.options)) return [];
    return (await leaksIn(linesOfFile(file, context, {}, text, base ?? NO_COMMIT))).map(() => ({
      path,
      kind: "a file of secrets",
    }));
  }
  const linesOf = (whole: string): string[] => whole.split("\n").map((line) => line.trim());
  const [lines, old] = [linesOf(text), new Set(linesOf((await previous()) ?? ""))];
  // A key's first line is the same in every key.
  const isOld = (line: number): boolean =>
    lines
      .slice(line - 1, lines[line - 1]?.endsWith("-----") ? line + 1 : line)
      .every((each) => old.has(each));
  return found.filter(({ line }) => !isOld(line)).map(({ line, kind }) => ({ path, line, kind }));
}
