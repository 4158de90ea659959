import { isAbsolute } from "node:path";
import { groupBy } from "@nerviz/basics";
import type { Location } from "@nerviz/core";
import { applies, type Moment } from "@nerviz/toolchains/commands";
import { isInert, type Job, jobsFor } from "./jobs.js";
import type { TestsContext } from "./options.js";
import { onOwnSources } from "./own-sources.js";
import { type Snapshot, snapshotOf } from "./snapshot.js";

/** Of the time that is left, for reading the output and answering. */
const RESERVED_SHARE = 0.2;
const MAX_RESERVE_SECONDS = 5;

/** What is to be run in one working tree. */
export interface Plan {
  readonly root: string;
  readonly moment: Moment;
  readonly changed: readonly string[];
  readonly snapshot: Snapshot;
  readonly jobs: readonly Job[];
}

export function byTree<File extends Location>(files: readonly File[]): [root: string, files: File[]][] {
  return [
    ...groupBy(
      files.filter(({ path }) => !isAbsolute(path)),
      ({ root }) => root,
    ),
  ];
}

/** Nothing where no test could depend on the files. `also` are run beside their tests. */
export async function planFor(
  root: string,
  files: readonly Location[],
  moment: Moment,
  context: TestsContext,
  also: readonly string[] = [],
): Promise<Plan | undefined> {
  const { commands } = context.options;
  const matters = (path: string): boolean =>
    commands?.some((rule) => applies(rule, moment, path)) ?? !isInert(path);
  const changed = [...new Set(files.map(({ path }) => path))].filter(matters).sort();
  if (changed.length === 0) return undefined;
  const snapshot = await snapshotOf(root, changed, context);
  const wanted = [...new Set([...changed, ...also.filter((path) => !commands && snapshot.has(path))])];
  const jobs = jobsFor(root, wanted, [...snapshot.keys()], commands, moment);
  const isWorktree = root !== context.mainRoot();
  return {
    root,
    moment,
    changed,
    snapshot,
    jobs: isWorktree ? jobs.map((job) => onOwnSources(job, changed, context)) : jobs,
  };
}

export function secondsToRun(context: TestsContext): number {
  const left = context.secondsLeft();
  return left - Math.min(left * RESERVED_SHARE, MAX_RESERVE_SECONDS);
}
