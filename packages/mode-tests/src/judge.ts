import { isAbsolute } from "node:path";
import { groupBy } from "@nerviz/basics";
import type { Location } from "@nerviz/core";
import { languageOf } from "@nerviz/toolchains";
import { applies, type Moment } from "@nerviz/toolchains/commands";
import { isInert, type Job, jobsFor } from "./jobs.js";
import type { TestsContext } from "./options.js";
import { Results } from "./results.js";
import { type Result, runJob } from "./run.js";
import { type Snapshot, snapshotOf } from "./snapshot.js";

/** Of the time that is left, for reading the output and answering. */
const RESERVED_SHARE = 0.2;
const MAX_RESERVE_SECONDS = 5;
const OUTPUT = /(^|\/)(target|build|coverage|\.gradle)\/|\.(log|out)$/;

export interface Outcome extends Result {
  readonly title: string;
  readonly isReused?: boolean;
}

/** What is to be run in one working tree. */
export interface Plan {
  readonly root: string;
  readonly changed: readonly string[];
  readonly snapshot: Snapshot;
  readonly jobs: readonly Job[];
}

export function plansFor(files: readonly Location[], moment: Moment, context: TestsContext): Promise<Plan[]> {
  const { commands } = context.options;
  const matters = ({ path }: Location): boolean =>
    !isAbsolute(path) && (commands?.some((rule) => applies(rule, moment, path)) ?? !isInert(path));
  const plans = [...groupBy(files.filter(matters), ({ root }) => root)].map(async ([root, own]) => {
    const changed = [...new Set(own.map(({ path }) => path))].sort();
    const snapshot = await snapshotOf(root, changed, context);
    return { root, changed, snapshot, jobs: jobsFor(root, changed, [...snapshot.keys()], commands, moment) };
  });
  return Promise.all(plans);
}

/** One suite at a time: they may share a port, a database or a build folder. */
export async function outcomesOf(
  plans: readonly Plan[],
  moment: Moment,
  context: TestsContext,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const reserve = Math.min(context.secondsLeft() * RESERVED_SHARE, MAX_RESERVE_SECONDS);
  for (const plan of plans) {
    const results = new Results(plan.root, context);
    const finished = new Map<Job, Result>();
    for (const job of plan.jobs) {
      const known = results.find(job, plan.snapshot);
      // After a timeout a commit is worth another try, and the end of every later turn is not.
      if (known && !(known.status === "timeout" && moment === "commit")) {
        outcomes.push({ ...known, title: job.title, isReused: true });
        continue;
      }
      const hasAllTheTime = outcomes.every(({ isReused }) => isReused);
      const seconds = context.secondsLeft() - reserve;
      const result: Result = seconds > 0 ? await runJob(job, context, seconds) : { status: "timeout" };
      outcomes.push({ ...result, title: job.title });
      if (result.status === "passed" || result.status === "failed") finished.set(job, result);
      else if (result.status === "timeout" && hasAllTheTime) results.save(job, plan.snapshot, result);
    }
    if (finished.size > 0) await keep(finished, plan, results, context);
  }
  return outcomes;
}

/** Unless something was edited during the run, which may or may not have been tested. */
async function keep(
  finished: ReadonlyMap<Job, Result>,
  { root, changed, snapshot }: Plan,
  results: Results,
  context: TestsContext,
): Promise<void> {
  const after = await snapshotOf(root, changed, context);
  if (!differsOnlyInOutput(snapshot, after, changed)) return;
  for (const [job, result] of finished) results.save(job, after, result);
}

/** A run may leave reports and lock files that git does not ignore. */
function differsOnlyInOutput(before: Snapshot, after: Snapshot, changed: readonly string[]): boolean {
  const isOutput = (path: string): boolean =>
    !changed.includes(path) && !languageOf(path) && (!before.has(path) || OUTPUT.test(path));
  return [...new Set([...before.keys(), ...after.keys()])].every(
    (path) => before.get(path) === after.get(path) || isOutput(path),
  );
}
