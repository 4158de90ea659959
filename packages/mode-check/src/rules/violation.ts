import type { Finding } from "@nerviz/core";
import { introduced, type Likenesses } from "@nerviz/core";

export interface Violation {
  readonly finding: Finding;
  /** The rule that it breaks, down to the expression. */
  readonly rule: string;
  /** The import as it is spelled, or the words that a pattern touches. */
  readonly spelling: string;
  /** The file that an import loads, or else its spelling. */
  readonly meaning: string;
  /** Its whole line. */
  readonly source: string;
  readonly isImport?: boolean;
  /** A `nerviz-allow` comment names its rule. */
  readonly isExcused?: boolean;
  /** For an import that a rule about files refuses: whether the file is there. */
  readonly target?: "present" | "absent";
}

/** An old violation stays old when its line moves, is reformatted, or spells the same import another way. */
const LIKENESSES: Likenesses<Violation> = [
  ({ rule, spelling, source }) => `${rule} ${spelling} ${source.trim()}`,
  ({ rule, spelling }) => `${rule} ${spelling}`,
  ({ rule, meaning }) => `${rule} ${meaning}`,
];

/** One file's violations before and after. */
export interface Comparison {
  readonly earlier: readonly Violation[];
  readonly now: readonly Violation[];
}

/** One that left a file excuses the same in another. The earlier files have the first claim. */
export function newAmong(files: readonly Comparison[]): Violation[] {
  return introduced(
    files.flatMap(({ earlier, now }) => introduced(now, earlier, LIKENESSES)),
    files.flatMap(({ earlier, now }) => newViolations(earlier, now)),
    [
      ({ rule, meaning, source, isImport }) =>
        `${rule} ${meaning} ${isImport ? "" : source.replace(/^\s*export |[\s"';,]/g, "")}`,
    ],
  );
}

export function newViolations(earlier: readonly Violation[], now: readonly Violation[]): Violation[] {
  // An old import of a file that has since moved may follow it.
  const dangling = introduced(now, earlier, LIKENESSES).filter(({ target }) => target === "absent");
  return introduced(dangling, introduced(earlier, now, LIKENESSES), [
    ({ rule, target }) => `${rule} ${Boolean(target)}`,
  ]);
}
