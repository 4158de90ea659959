// Whose each compile error is. An actor answers for those that are not in its baseline, which is a compile of the
// module before its first edit of the turn.
import { digestOf } from "@nerviz/basics";
import type { Context } from "@nerviz/core";
import { introduced } from "@nerviz/core";
import { LIKENESSES } from "@nerviz/toolchains";
import { causedByChanges, wasDisturbed } from "./evidence.js";
import { type Fault, type Mark, markOf, type Run } from "./run.js";
import type { Step } from "./steps.js";

interface Entry {
  readonly turn: number;
  /** The errors that are not the actor's. */
  readonly baseline: readonly Mark[];
  /** Those that are, as of the last run. */
  readonly own: readonly Mark[];
  readonly lastRunEnd: number;
  /** Changes up to this moment have been compiled. */
  readonly checkedAt: number;
}

export interface Blame {
  /** The actor's, which the last run did not have. */
  readonly added: readonly Fault[];
  /** The actor's, from earlier edits. */
  readonly remaining: readonly Fault[];
  /** New, but nothing ties them to the actor. They join the baseline. */
  readonly doubtful: readonly Fault[];
}

/** Of one step and one actor: agents that work side by side do not answer for each other. */
export class ErrorBaseline {
  /** No compile shows what was there before the actor's edits. */
  readonly lacksBaseline: boolean;
  /** The actor's earlier edits had left errors. */
  readonly wasBroken: boolean;
  private readonly key: string;
  private readonly wasSkipped: boolean;
  private readonly entry: Entry | undefined;

  constructor(
    private readonly step: Step,
    private readonly context: Context,
  ) {
    this.key = `errors ${digestOf(`${context.actor.agent?.id} ${step.id}`)}`;
    this.entry = context.store.get(this.key);
    this.wasSkipped = context.store.get(`${this.key} skipped`) === true;
    this.wasBroken = Boolean(this.entry?.own.length);
    this.lacksBaseline = this.entry === undefined || this.wasSkipped;
  }

  /** Nothing is left to do for changes up to this moment. */
  isCleanUpTo(moment: number): boolean {
    return this.entry !== undefined && this.entry.own.length === 0 && this.entry.checkedAt >= moment;
  }

  /** Not while the actor has errors to fix, in this turn or an interrupted one: a new baseline would excuse them. */
  async needsBaseline(): Promise<boolean> {
    const { entry, context } = this;
    if (!entry) return true;
    if (entry.own.length > 0 && (await context.changes()).length > 0) return false;
    return entry.turn !== context.session.turn || this.isOutdated(entry);
  }

  /** A script of the actor's may have been at work before its first edit. */
  async setBaseline({ faults, end }: Run): Promise<void> {
    const own = new Set(await causedByChanges(faults, this.step, this.context));
    this.save(
      faults.filter((fault) => !own.has(fault)),
      [...own],
      end,
      0,
    );
    this.setSkipped(false);
  }

  /** For a compile that is too slow to run before an edit: what the last stop let go is old from now on. */
  async skipBaseline(): Promise<void> {
    const { entry, context } = this;
    if (!this.wasSkipped && (!entry || (await this.isOutdated(entry)))) this.setSkipped(true);
    if (entry?.own.length && entry.turn !== context.session.turn && (await context.changes()).length === 0)
      this.save([...entry.baseline, ...entry.own], [], entry.lastRunEnd, 0);
  }

  notInBaseline(faults: readonly Fault[]): Fault[] {
    return introduced(this.entry?.baseline ?? [], faults, LIKENESSES);
  }

  async blame(run: Run): Promise<Blame> {
    const { baseline = [], own = [] } = this.entry ?? {};
    const fresh = this.notInBaseline(run.faults);
    const unseen = introduced(own, fresh, LIKENESSES.slice(0, 2));
    const added = unseen.length === 0 ? [] : await this.ownAmong(unseen, run);
    const [remaining, doubtful] = [without(fresh, unseen), without(unseen, added)];
    const blamed = [...added, ...remaining];
    // An old error that is gone was mended, unless one of the actor's hides it for a while.
    const hidden = blamed.some(({ mayHideOthers }) => mayHideOthers)
      ? introduced(run.faults, baseline, LIKENESSES)
      : [];
    this.save([...without(run.faults, blamed), ...hidden], blamed, run.end, run.start);
    this.setSkipped(false);
    return { added, remaining, doubtful };
  }

  /** Asked before an edit, when the file that it names may hold a change of the user's like any other. */
  private isOutdated({ lastRunEnd }: Entry): Promise<boolean> {
    return wasDisturbed([lastRunEnd, Date.now()], [], this.step, this.context);
  }

  private setSkipped(value: boolean): void {
    if (value !== this.wasSkipped) this.context.store.set(`${this.key} skipped`, value);
  }

  private async ownAmong(faults: readonly Fault[], run: Run): Promise<readonly Fault[]> {
    const { entry, step, context } = this;
    // Output that names no place cannot be weighed, and the user asked for this command to pass.
    if (this.lacksBaseline && !step.isDetected && faults[0]?.path === undefined) return faults;
    if (this.wasSkipped) return causedByChanges(faults, step, context);
    const seesFurther = (old: readonly Mark[]): boolean =>
      introduced(run.faults, old, LIKENESSES).some(({ mayHideOthers }) => mayHideOthers) ||
      old.some(({ file }) => file === "");
    const isSure =
      entry &&
      !seesFurther(entry.baseline) &&
      !(await wasDisturbed([entry.lastRunEnd, run.start], step.files, step, context));
    return isSure ? faults : causedByChanges(faults, step, context);
  }

  private save(baseline: readonly Mark[], own: readonly Mark[], lastRunEnd: number, checkedAt: number): void {
    const { store, session } = this.context;
    const marks = { baseline: baseline.map(markOf), own: own.map(markOf) };
    store.set(this.key, { turn: session.turn, ...marks, lastRunEnd, checkedAt } satisfies Entry);
  }
}

function without(faults: readonly Fault[], others: readonly Fault[]): Fault[] {
  const excluded = new Set(others);
  return faults.filter((fault) => !excluded.has(fault));
}
