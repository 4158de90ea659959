import type { Failure } from "./failures.js";
import { History } from "./history.js";
import type { Job } from "./jobs.js";
import type { TestsContext } from "./options.js";
import { type Plan, secondsToRun } from "./plan.js";
import { Results } from "./results.js";
import { type Result, runJob } from "./run.js";
import type { Past } from "./scratch/versions.js";
import { differsOnlyInOutput, snapshotOf } from "./snapshot.js";

export interface Outcome extends Result {
  readonly job: Job;
  readonly isReused: boolean;
  /** The failures that the changes brought. */
  readonly fresh: readonly Failure[];
  readonly old: readonly Failure[];
  /** They failed, and passed when they were run again. */
  readonly flaky: readonly Failure[];
  /** The fresh failures of tests, or of whole files, that were there before. */
  readonly broken: readonly Failure[];
  /** The earlier version could not be tested, so a fresh failure may be old. */
  readonly mayBeOld: boolean;
}

/** One suite at a time, since they may share a port or a database, and none after the first new failure. */
export async function outcomesOf(
  plan: Plan,
  past: Past | undefined,
  context: TestsContext,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const results = new Results(plan.root, context);
  const jobs = [...plan.jobs];
  for (const job of jobs) {
    const saved = results.find(job, plan.snapshot);
    // After a timeout a commit is worth another try, and the end of every later turn is not.
    const known = saved?.status === "timeout" && plan.moment === "commit" ? undefined : saved;
    const hasAllTheTime = outcomes.every(({ isReused }) => isReused);
    const outcome = await judgeJob(job, known, new History(job, plan, past, context), context);
    outcomes.push(outcome);
    if (!known && outcome.status === "timeout" && hasAllTheTime)
      results.save(job, plan.snapshot, resultOf(outcome));
    if (outcome.fresh.length > 0) break;
    jobs.push(...unreached(outcome));
  }

  const finished = outcomes.filter(
    ({ isReused, status }) => !isReused && status !== "timeout" && status !== "missing",
  );
  const after = finished.length > 0 && (await snapshotOf(plan.root, plan.changed, context));
  // What was edited during the run may or may not have been tested.
  if (after && differsOnlyInOutput(plan.snapshot, after, plan.changed))
    for (const outcome of finished) results.save(outcome.job, after, resultOf(outcome));
  return outcomes;
}

/** The same for the jobs of a copy, whose results serve no other moment. */
export async function outcomesInCopy(
  given: readonly Job[],
  plan: Plan,
  past: Past,
  context: TestsContext,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const jobs = [...given];
  for (const job of jobs) {
    const outcome = await judgeJob(job, undefined, new History(job, plan, past, context), context);
    outcomes.push(outcome);
    if (outcome.fresh.length > 0) break;
    jobs.push(...unreached(outcome));
  }
  return outcomes;
}

/** An old failure of a script's earlier step must not keep its tests from running. */
function unreached({ job, old, tests }: Outcome): Job[] {
  return job.lastStep && old.length > 0 && !tests ? [job.lastStep] : [];
}

async function judgeJob(
  job: Job,
  known: Result | undefined,
  history: History,
  context: TestsContext,
): Promise<Outcome> {
  const start = context.now();
  const first = known ?? (await runJob(job, context, secondsToRun(context)));
  const seconds = (context.now() - start) / 1000;
  const isSteady = first.failures.some((failure) => (history.kindOf(failure) ?? "old") !== "old");
  await history.learn(first);
  const isFresh = (failure: Failure): boolean => history.kindOf(failure) !== "old";

  const mayBeFlaky = !known && !isSteady && first.failures.some(isFresh) && seconds < secondsToRun(context);
  const again = mayBeFlaky ? await runJob(job, context, secondsToRun(context)) : undefined;
  const passed = new Set(again?.tests?.passed);
  const flaky = first.failures.filter(
    (failure) => isFresh(failure) && (again?.status === "passed" || passed.has(failure.id)),
  );
  const failures = first.failures.filter((failure) => !flaky.includes(failure));
  const fresh = failures.filter(isFresh);
  return {
    ...(again?.status === "passed" ? again : { ...first, failures }),
    job,
    isReused: known !== undefined,
    fresh,
    flaky,
    old: failures.filter((failure) => !isFresh(failure)),
    mayBeOld: fresh.some((failure) => history.isGuess(failure)),
    broken: fresh.filter((failure) => history.kindOf(failure) === "new"),
  };
}

function resultOf({ title, status, detail, log, failures, tests }: Outcome): Result {
  return { title, status, detail, log, failures, tests };
}
