import { firstOf, indented } from "@nerviz/basics/wording";
import { block, type CommitEvent } from "@nerviz/core";
import { contentMark } from "./freeze/rewritten.js";
import { flaggedEarlier, straysAmongChanges } from "./sweep.js";
import type { GuardContext, Refusal } from "./verdicts.js";

/** A script's change to a protected file or a frozen spec is not committed, whether or not the sweep has seen it yet. */
export async function judgeStrayChanges(commit: CommitEvent, context: GuardContext): Promise<Refusal> {
  const strays = [...flaggedEarlier(context), ...(await straysAmongChanges(context))];
  if (strays.length === 0) return undefined;
  const held = new Map((await commit.files()).map((file) => [file.absolutePath, file]));
  const lines: string[] = [];
  for (const { absolutePath, content, reason } of strays) {
    const file = held.get(absolutePath);
    if (file && contentMark(await file.content()) === content) lines.push(`${file.path}: ${reason}`);
  }
  if (lines.length === 0) return undefined;
  return block(
    [
      "This commit would hold changes that were not a command's to make:",
      indented(firstOf([...new Set(lines)]).join("\n")),
      "Undo them, or leave them out of the commit.",
    ].join("\n"),
  );
}
