import type { Finding } from "@nerviz/core";
import { introduced, type Likenesses } from "@nerviz/core";

export interface Violation {
  readonly finding: Finding;
  /** The rule that it breaks, as JSON. */
  readonly rule: string;
  /** The import as it is spelled, or the words that a pattern touches. */
  readonly spelling: string;
  /** The file that an import loads, or else its spelling. */
  readonly meaning: string;
  /** Its whole line. */
  readonly source: string;
  /** For an import that a rule about files refuses: whether the file is there. */
  readonly target?: "present" | "absent";
}

/** An old violation stays old when its line moves, is reformatted, or spells the same import another way. */
const LIKENESSES: Likenesses<Violation> = [
  ({ rule, spelling, source }) => `${rule} ${spelling} ${source.trim()}`,
  ({ rule, spelling }) => `${rule} ${spelling}`,
  ({ rule, meaning }) => `${rule} ${meaning}`,
];

export function newViolations(earlier: readonly Violation[], now: readonly Violation[]): Violation[] {
  // An old import of a file that has since moved may follow it.
  const dangling = introduced(now, earlier, LIKENESSES).filter(({ target }) => target === "absent");
  return introduced(dangling, introduced(earlier, now, LIKENESSES), [
    ({ rule, target }) => `${rule} ${Boolean(target)}`,
  ]);
}
