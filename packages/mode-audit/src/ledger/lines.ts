// A line of version 1 holds a whole run. One of version 2 holds only the steps that have changed, by their index.

import { fieldsOf, parseFields, parseVersioned } from "@nerviz/basics";
import type { Run } from "../run.js";
import { isRun } from "./shape.js";

const WHOLE = 1;
const CHANGES = 2;
/** Up to here a run is written whole, which costs little. */
const FEW_STEPS = 4;
/** How our own lines start. It lets the reader pass over a superseded line without parsing it. */
const HEAD = /^\{"version":([12]),"revision":(\d+),"id":"([\w-]+)".*\}$/s;

interface Line {
  readonly revision: number;
  readonly isWhole: boolean;
  readonly text: string;
  readonly place: string;
}

/** `earlier` is the run as the ledger has it. A run that has just closed is written whole once more. */
export function lineFor(run: Run, earlier: Run | undefined): string {
  const { revision, id, ...rest } = run;
  if (!earlier || run.steps.length <= FEW_STEPS || run.closedAt !== earlier.closedAt)
    return JSON.stringify({ version: WHOLE, revision, id, ...rest });
  const changed = [...run.steps.entries()].filter(
    ([index, step]) => JSON.stringify(step) !== JSON.stringify(earlier.steps[index]),
  );
  return JSON.stringify({ version: CHANGES, revision, id, ...rest, steps: Object.fromEntries(changed) });
}

/** Takes lines in any order, and keeps only those that can still matter. */
export class RunReader {
  /** The places of the lines that are damaged, or of a newer version. */
  readonly unreadable: string[] = [];
  private readonly lines = new Map<string, Line[]>();

  take(text: string, place: string): void {
    const [, version, revision, id] = HEAD.exec(text) ?? headOf(text);
    if (id === undefined) return void this.unreadable.push(place);
    const line = { revision: Number(revision), isWhole: Number(version) === WHOLE, text, place };
    const known = this.lines.get(id) ?? [];
    // The whole line before the latest stays, in case that one is damaged.
    const floor = line.isWhole
      ? Math.min(line.revision, known.findLast(({ isWhole }) => isWhole)?.revision ?? 0)
      : 0;
    const kept = floor > 0 ? known.filter((each) => each.revision >= floor) : known;
    kept.push(line);
    this.lines.set(id, kept);
  }

  runs(): Run[] {
    return [...this.lines.values()].flatMap(
      (lines) => this.runOf(lines.sort((a, b) => a.revision - b.revision)) ?? [],
    );
  }

  private runOf(lines: readonly Line[]): Run | undefined {
    const start = lines.findLastIndex(({ isWhole }) => isWhole);
    const [base, ...later] = lines.slice(Math.max(0, start)).map(({ text }) => parseFields(text));
    if (start >= 0 && isRun(base)) {
      const steps = Object.assign([...base.steps], ...later.map((each) => fieldsOf(each?.steps)));
      const grown = { ...(later.findLast(Boolean) ?? base), steps: Array.from(steps) };
      if (later.length === 0 || isRun(grown)) return grown as Run;
      this.unreadable.push(lines.at(-1)?.place ?? "");
      return base;
    }
    this.unreadable.push(lines[Math.max(0, start)]?.place ?? "");
    return start > 0 ? this.runOf(lines.slice(0, start)) : undefined;
  }
}

/** The same fields of a line that somebody has reformatted. */
function headOf(text: string): (string | undefined)[] {
  const run = parseVersioned(text, WHOLE);
  return isRun(run) ? [text, String(WHOLE), String(run.revision), run.id] : [];
}
