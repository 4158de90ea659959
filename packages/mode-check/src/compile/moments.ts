import { dirname } from "node:path";
import { digestOf, uniqueBy } from "@nerviz/basics";
import { block, type Change, type Context, type Location, note, type Verdict, warn } from "@nerviz/core";
import type { Options } from "../options.js";
import { ErrorBaseline } from "./baseline.js";
import { changeTimeOf, MISSING } from "./evidence.js";
import { failure, report, tooSlow, trouble, unexplained } from "./messages.js";
import { type Run, runStep } from "./run.js";
import { type Step, stepsFor } from "./steps.js";

/** Kept back from a program's time, to answer in. */
const MARGIN_SECONDS = 2;

const COMPILE = { rule: "compile" };

type CheckContext = Context<Options>;

/** It also warms the compiler's cache, so it may take twice as long as the compile after the edit. */
export async function compileBefore(files: readonly Location[], context: CheckContext): Promise<void> {
  for (const step of stepsFor(files, ["edit"], context)) {
    const baseline = new ErrorBaseline(step, context);
    if (slownessOf(step, context)) await baseline.skipBaseline();
    else if (await baseline.needsBaseline()) {
      const run = await runWithin(2 * context.options.slowSeconds, step, context);
      if (run.status === "done") await baseline.setBaseline(run);
      if (run.status === "timeout") {
        setSlow(step, run.seconds, context);
        await baseline.skipBaseline();
      }
    }
  }
}

export async function compileAfter(
  files: readonly Location[],
  context: CheckContext,
): Promise<Verdict<"block" | "note" | "warn">[]> {
  const { options, store } = context;
  return eachOf(stepsFor(files, ["edit"], context), async (step) => {
    const known = slownessOf(step, context);
    if (known) return tooSlow(step, known, options.slowSeconds, store);
    const run = await runWithin(options.slowSeconds, step, context);
    if (run.status === "timeout") {
      setSlow(step, run.seconds, context);
      return tooSlow(step, run.seconds, options.slowSeconds, store);
    }
    if (run.status === "missing") return trouble(step, run, 0, store);

    const baseline = new ErrorBaseline(step, context);
    const { added, remaining, doubtful } = await baseline.blame(run);
    const own = [...added, ...remaining];
    const verdicts: Verdict<"block" | "note" | "warn">[] = trouble(step, run, own.length, store);
    // In a change that spans files, an edit that leaves its own file sound and breaks nothing more is progress.
    const isWorse =
      added.length > 0 || remaining.some(({ path }) => path === undefined || step.files.includes(path));
    // So is any step of a rename, which leaves nothing but names that are not found.
    const isRenaming = baseline.wasBroken && own.every(({ text }) => MISSING.test(text));
    if (isWorse && !isRenaming) {
      const closing =
        "The edit stays. Fix these next, or go on if your next edits will: they must be gone when you stop.";
      verdicts.push(
        block(report(failure(step, "this edit", baseline.lacksBaseline), own, step, closing), COMPILE),
      );
    } else if (own.length > 0) {
      verdicts.push(note(report(`${step.name} still fails after your earlier edits:`, own, step)));
    }
    if (baseline.lacksBaseline) verdicts.push(...unexplained(step, doubtful, store));
    else if (doubtful.length > 0)
      verdicts.push(
        note(report(`${step.name} shows errors that may not be yours. Fix any that are:`, doubtful, step)),
      );
    return verdicts;
  });
}

/** Runs only what is not known to pass: after a script's changes, a slow compile, or one that failed. */
export async function compileAtStop(
  changes: readonly Change[],
  context: CheckContext,
): Promise<Verdict<"block" | "warn">[]> {
  const steps = stepsFor(changes, ["edit", "stop"], context);
  const lastChange = steps
    .flatMap(({ root, files }) => files.map((file) => `${root}/${file}`))
    .reduce(
      (last, file) => Math.max(last, changeTimeOf(file) || changeTimeOf(dirname(file)) || Date.now()),
      1,
    );
  return eachOf(steps, async (step) => {
    const baseline = new ErrorBaseline(step, context);
    if (baseline.isCleanUpTo(lastChange)) return [];
    const run = await runWithin(Number.POSITIVE_INFINITY, step, context);
    if (run.status !== "done") return unfinished(step, run, context);
    if (run.end - run.start < context.options.slowSeconds * 1000) setSlow(step, 0, context);

    const { added, remaining, doubtful } = await baseline.blame(run);
    const own = [...added, ...remaining];
    const closing = "Fix these before you stop. If one is not yours, tell the user.";
    const doubt = `Nerviz: ${step.name} shows errors that may be older than this turn:`;
    const doubts = doubtful[0]?.path === undefined ? [] : [warn(report(doubt, doubtful, step))];
    return [
      ...(own.length > 0
        ? [block(report(failure(step, "your changes", baseline.lacksBaseline), own, step, closing), COMPILE)]
        : []),
      ...(baseline.lacksBaseline ? unexplained(step, doubtful, context.store) : doubts),
      ...trouble(step, run, own.length, context.store),
    ];
  });
}

/** A commit answers for the errors in all that is uncommitted, whichever turn wrote it. */
export async function compileAtCommit(context: CheckContext): Promise<Verdict<"block" | "warn">[]> {
  // A repository with no commit has no HEAD.
  const uncommitted = await context.files({ since: "HEAD" }).catch(() => context.files());
  const all = [...uncommitted.map((path) => context.locate(path)), ...(await context.changes())];
  const files = uniqueBy(all, ({ absolutePath }) => absolutePath);
  return eachOf<Verdict<"block" | "warn">>(stepsFor(files, ["commit"], context), async (step) => {
    const run = await runWithin(Number.POSITIVE_INFINITY, step, context);
    if (run.status !== "done") return unfinished(step, run, context);
    const faults = new ErrorBaseline(step, context)
      .notInBaseline(run.faults)
      .filter(({ path }) => path === undefined || step.files.includes(path));
    const opening = `${step.name} fails, so nothing was committed:`;
    return faults.length > 0
      ? [block(report(opening, faults, step, "Fix these, and commit again."), COMPILE)]
      : [];
  });
}

function unfinished(step: Step, run: Run, { store }: CheckContext): Verdict<"warn">[] {
  const text = `Nerviz: ${step.name} did not finish, so the changes were not compiled. Raise modes.check.timeoutSeconds.`;
  return run.status === "timeout" ? [warn(text)] : trouble(step, run, 0, store);
}

function runWithin(seconds: number, step: Step, context: CheckContext): Promise<Run> {
  const left = context.secondsLeft();
  return runStep(step, Math.min(seconds, Math.max(left - MARGIN_SECONDS, left / 2)), context);
}

/** One after another: compilers of one build share a cache. */
async function eachOf<Item>(steps: readonly Step[], work: (step: Step) => Promise<Item[]>): Promise<Item[]> {
  const all: Item[] = [];
  for (const step of steps) all.push(...(await work(step)));
  return all;
}

/** The seconds in which it did not finish, or zero. */
function slownessOf({ id }: Step, { store }: CheckContext): number {
  return store.get<number>(`slow ${digestOf(id)}`) ?? 0;
}

function setSlow({ id }: Step, seconds: number, { store }: CheckContext): void {
  store.set(`slow ${digestOf(id)}`, seconds);
}
