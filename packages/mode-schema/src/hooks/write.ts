import { existsSync } from "node:fs";
import { type Context, note, type Verdict, type WriteEvent, warn } from "@nerviz/core";
import { checkContent, checkFile } from "../check.js";
import { findingsIn, isError } from "../fault.js";
import type { Options } from "../options.js";
import { subjectOf } from "../subject.js";
import { type Named, namedKey } from "./named.js";
import { ABOUT_OTHER_FILES, identityOf, newFaults } from "./new-faults.js";
import { listed, refusal } from "./wording.js";

export function judgeWrite(write: WriteEvent, context: Context<Options>): Verdict[] {
  const { path, absolutePath } = write;
  const subject = subjectOf(write, context.options);
  if (!subject) return [];
  // A shell command may build a file in steps, so its result waits for the stop too.
  const content = write.via === "tool" ? write.content : undefined;
  const [before, after] = context.watched(() => [
    existsSync(absolutePath) ? checkFile(subject, context.options) : undefined,
    content === undefined ? undefined : checkContent(subject, content, context.options),
  ]);
  const faults = after ? newFaults(after, before) : [];
  const findings = findingsIn(
    path,
    faults.filter(({ rule }) => !ABOUT_OTHER_FILES.includes(rule)),
  );
  if (findings.some(isError))
    return [
      refusal("Nothing was written. Correct this, and write the file again.", findings.filter(isError)),
    ];

  context.store.append(namedKey(context), {
    path,
    absolutePath,
    known: before?.faults.filter(isError).map(identityOf),
  } satisfies Named);
  const doubts = listed("This write passes, with a warning.", findings);
  return findings.length > 0 ? [note(doubts), warn(`Nerviz: ${doubts}`)] : [];
}
