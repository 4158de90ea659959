// The runner's own list of tests, before and after: it shows a failing test that was silenced, by whatever means.

import { digestOf, uniqueBy } from "@nerviz/basics";
import { type Failure, placeOfId } from "../failures.js";
import type { Outcome } from "../judge.js";
import type { TestsContext } from "../options.js";

interface Red {
  readonly failures: readonly Failure[];
  /** The ids of all that ran. */
  readonly ran: readonly string[];
}

/** What failed when the gate last held in this turn, by the id of each job. */
export class LastRed {
  private readonly key: string;
  private readonly jobs: Record<string, Red>;

  constructor(
    readonly root: string,
    private readonly context: TestsContext,
  ) {
    this.key = `red ${digestOf(root)}`;
    const saved = context.store.get<{ turn: number; jobs: Record<string, Red> }>(this.key);
    this.jobs = saved?.turn === context.session.turn ? saved.jobs : {};
  }

  /** They are run again, even if nothing leads to them any more. */
  get places(): string[] {
    return Object.values(this.jobs).flatMap(({ failures }) => failures.map(({ place }) => place));
  }

  remember({ job, fresh, failures, tests }: Outcome): void {
    if (fresh.length === 0 || !tests) return;
    const all = uniqueBy([...(this.jobs[job.id]?.failures ?? []), ...fresh], ({ id }) => id);
    this.jobs[job.id] = {
      failures: all.filter(({ name }) => name),
      ran: [...tests.passed, ...failures.map(({ id }) => id)],
    };
    this.context.store.set(this.key, { turn: this.context.session.turn, jobs: this.jobs });
  }

  /** Those that failed, and now neither pass nor fail. A new test in the same place may be one of them, renamed. */
  silencedIn({ job, status, failures, tests }: Outcome, isDeleted: (failure: Failure) => boolean): Failure[] {
    const red = this.jobs[job.id];
    if (!red || !(tests || status === "empty")) return [];
    const ran = new Set([...(tests?.passed ?? []), ...failures.map(({ id }) => id)]);
    const before = new Set(red.ran);
    const hasNew = new Set([...ran].filter((id) => !before.has(id)).map(placeOfId));
    return red.failures.filter(
      (failure) =>
        !ran.has(failure.id) &&
        (tests?.skipped.includes(failure.id) || isDeleted(failure) || !hasNew.has(placeOfId(failure.id))),
    );
  }
}
