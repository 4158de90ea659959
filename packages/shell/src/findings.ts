import { shortened } from "@nerviz/basics/wording";
import { Disk } from "./disk.js";
import { LIMITS, LimitExceeded, tooDeep } from "./limits.js";
import { type Places, placesOf } from "./paths.js";
import { LAST_MARK, SOME_FILE, withoutMarks } from "./text.js";
import type { Analysis, Program, Read, Surroundings, Write } from "./types.js";

const LONGEST_QUOTE = 200;

/** Where an unknown value comes from. See `Program.expands`. */
export type Source = string | number;

/** What one analysis has found so far, and what it has spent. */
export class Findings {
  readonly programs: Program[] = [];
  readonly writes: Write[] = [];
  readonly reads: Read[] = [];
  readonly disk: Disk = new Disk(this.writes, (steps) => this.spend(steps));
  readonly places: Places;
  problem: string | undefined;
  isMalformed = false;
  /** The sources of the words that are being expanded. */
  sources: Source[] = [];
  /** The package scripts that are being followed, so that one which calls itself ends. */
  readonly openScripts: Set<string> = new Set();
  /** How many rounds the enclosing loops make together. */
  rounds = 1;
  private readonly unknown: string[] = [];
  private readonly namesByMark = new Map<string, readonly string[]>();
  private steps = 0;
  private depth = 0;
  private pipes = 0;

  constructor(readonly surroundings: Surroundings) {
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

  newPipe(): number {
    return ++this.pipes;
  }

  /** The result of an expansion, and where its unknown parts come from. */
  traced<T>(expand: () => T): [result: T, sources: Source[]] {
    const outer = this.sources;
    this.sources = [];
    const traced: [T, Source[]] = [expand(), this.sources];
    this.sources = outer;
    return traced;
  }

  /** Gives a value to the programs from an index on, unless an inner construct has given them one. */
  mark<Key extends keyof Program>(from: number, key: Key, value: Program[Key]): void {
    this.spend((this.programs.length - from) / 100);
    for (const program of this.programs.slice(from)) {
      if (program[key] === undefined) Object.assign(program, { [key]: value });
    }
  }

  /** Follows code whose programs count, but whose writes are not the line's own. */
  within(place: NonNullable<Program["within"]>, follow: () => void): void {
    const { programs, writes, reads, unknown, problem, isMalformed } = this;
    const before = { programs: programs.length, writes: writes.length, reads: reads.length };
    const unknowns = unknown.length;
    follow();
    if (writes.length > before.writes) this.disk.forget();
    writes.length = before.writes;
    unknown.length = unknowns;
    Object.assign(this, { problem, isMalformed });
    if (place === "script") {
      this.mark(before.programs, "within", place);
      return;
    }
    reads.length = before.reads;
    for (const program of programs.slice(before.programs)) {
      Object.assign(program, { within: place, cwd: undefined });
      if (program.git) Object.assign(program.git, { cwd: undefined });
    }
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
    const { programs, writes, reads, problem, isMalformed } = this;
    const unknown = [...new Set(this.unknown)];
    return { programs, writes, reads, unknown, ...(problem && { problem, isMalformed }) };
  }
}
