import type { CommitFile, Context, Finding, Verdict } from "@nerviz/core";
import { type Checked, checkContent } from "../check.js";
import { findingsIn, isError } from "../fault.js";
import type { Options } from "../options.js";
import { subjectOf } from "../subject.js";
import { ABOUT_OTHER_FILES, newFaults } from "./new-faults.js";
import { refusal } from "./wording.js";

export async function judgeDiff(
  files: readonly CommitFile[],
  isOnDisk: boolean,
  { options, watched }: Context<Options>,
): Promise<Verdict<"block"> | undefined> {
  const checked = (file: CommitFile, text: string | undefined): Checked | undefined => {
    const subject = subjectOf(file, options);
    return subject && text !== undefined ? watched(() => checkContent(subject, text, options)) : undefined;
  };
  const gone: (Checked | undefined)[] = [];
  for (const file of files) if (file.kind === "deleted") gone.push(checked(file, await file.previous()));
  const errors: Finding[] = [];
  for (const file of files) {
    const after = checked(file, await file.content());
    if (!after?.faults.some(isError)) continue;
    const before = checked(file, await file.previous()) ?? gone.find((each) => each?.text === after.text);
    const faults = newFaults(after, before).filter(
      (fault) => isError(fault) && (isOnDisk || !ABOUT_OTHER_FILES.includes(fault.rule)),
    );
    errors.push(...findingsIn(file.path, faults));
  }
  return errors.length > 0 ? refusal("The client would drop or misread these.", errors) : undefined;
}
