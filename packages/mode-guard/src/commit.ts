import { groupBy } from "@nerviz/basics";
import { firstOf, indented } from "@nerviz/basics/wording";
import type { CommitEvent } from "@nerviz/core";
import { contentMark } from "./freeze/rewritten.js";
import { flaggedEarlier, forbiddenChanges } from "./sweep.js";
import { type GuardContext, type Refusal, refuse } from "./verdicts.js";

/** A script's change to a protected file or a frozen spec is not committed, whether or not the sweep has seen it yet. */
export async function judgeForbiddenChanges(commit: CommitEvent, context: GuardContext): Promise<Refusal[]> {
  const forbidden = [...flaggedEarlier(context), ...(await forbiddenChanges(context))];
  if (forbidden.length === 0) return [];
  const held = new Map((await commit.files()).map((file) => [file.absolutePath, file]));
  const lines: { rule: string; text: string }[] = [];
  for (const { absolutePath, content, reason, rule = "sweep" } of forbidden) {
    const file = held.get(absolutePath);
    if (file && contentMark(await file.content()) === content)
      lines.push({ rule, text: `${file.path}: ${reason}` });
  }
  return [...groupBy(lines, ({ rule }) => rule)].map(([rule, own]) =>
    refuse(
      rule,
      "This commit includes files that a command changed, and that no agent may change:",
      indented(firstOf([...new Set(own.map(({ text }) => text))]).join("\n")),
      "Undo them, or leave them out of the commit.",
    ),
  );
}
