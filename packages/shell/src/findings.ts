import { shortened } from "@nerviz/basics";
import { Disk } from "./disk.js";
import { LIMITS, LimitExceeded, tooDeep } from "./limits.js";
import { type Places, placesOf } from "./paths.js";
import { LAST_MARK, SOME_FILE, withoutMarks } from "./text.js";
import type { Analysis, Program, Read, Surroundings, Write } from "./types.js";

const LONGEST_QUOTE = 200;

/** What reads source text: Bash's parser, and the readers of other languages. */
export type Grammar = typeof import("./grammar/full.js");

/** What one analysis has found so far, and what it has spent. */
export class Findings {
  readonly programs: Program[] = [];
  readonly writes: Write[] = [];
  readonly reads: Read[] = [];
  readonly disk: Disk = new Disk(this.writes, (steps) => this.spend(steps));
  readonly places: Places;
  problem: string | undefined;
  /** How many rounds the enclosing loops make together. */
  rounds = 1;
  private readonly unknown: string[] = [];
  private readonly namesByMark = new Map<string, readonly string[]>();
  private steps = 0;
  private depth = 0;

  constructor(
    readonly surroundings: Surroundings,
    readonly grammar: Grammar,
  ) {
    this.places = placesOf(surroundings);
  }

  addUnknown(source: string): void {
    this.unknown.push(withoutMarks(shortened(source, LONGEST_QUOTE)));
  }

  /** A mark that stands for some file with one of these names. */
  markFor(names: readonly string[] | undefined): string {
    const mark = String.fromCharCode(SOME_FILE.charCodeAt(0) + 1 + this.namesByMark.size);
    if (!names?.length || names.includes("*") || mark > LAST_MARK) return SOME_FILE;
    this.namesByMark.set(mark, names);
    return mark;
  }

  namesOf(mark: string): readonly string[] | undefined {
    return this.namesByMark.get(mark);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.steps)
      throw new LimitExceeded(`It takes more than ${LIMITS.steps} steps to follow.`);
  }

  nested<T>(work: () => T): T {
    if (++this.depth > LIMITS.nesting) throw tooDeep();
    this.spend(1);
    const result = work();
    this.depth--;
    return result;
  }

  /** Returns a function that takes back all that is found from now on. */
  checkpoint(): () => void {
    const lengths = [this.programs, this.writes, this.reads, this.unknown].map(
      (list) => [list, list.length] as const,
    );
    return () => {
      for (const [list, length] of lengths) list.length = length;
      this.disk.forget();
    };
  }

  toAnalysis(): Analysis {
    const { programs, writes, reads, problem } = this;
    return { programs, writes, reads, unknown: [...new Set(this.unknown)], ...(problem && { problem }) };
  }
}
