import { groupBy } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { ProjectContext } from "@nerviz/core";
import { shownLines } from "@nerviz/secrets";
import {
  errorsInAnyFormat,
  type Fault,
  linesOf,
  placedFaults,
  Toolchains,
  unplacedFaults,
} from "@nerviz/toolchains";
import type { Moment } from "@nerviz/toolchains/commands";
import { type Linting, lintingsFor } from "@nerviz/toolchains/linters";
import { inOverlay, type Versions } from "@nerviz/toolchains/overlay";
import type { Options } from "./options.js";

/** A shell's code for a program that is not there. */
const NOT_FOUND = 127;

export interface Task {
  readonly root: string;
  readonly files: readonly string[];
  readonly moment: Moment;
  /** The files whose text is not the one on disk. */
  readonly versions: Versions;
  /** Of one run. */
  seconds(): number | undefined;
}

/** What one linter says of the files. */
export interface Result {
  readonly name: string;
  readonly faults: readonly Fault[];
  /** A file could not be read as code, so some faults are missing. */
  readonly isPartial?: boolean;
  /** Why there is no answer. */
  readonly trouble?: string;
}

type Job = Linting & { readonly isCustom?: boolean };

export function jobsFor(
  { root, files, moment }: Pick<Task, "root" | "files" | "moment">,
  context: ProjectContext<Options>,
): Job[] {
  const { commands } = context.options;
  if (!commands) return lintingsFor(root, files, context.workFolder());
  return new Toolchains(root).expand(commands, moment, files).map(({ rule, ...job }) => ({
    ...job,
    name: code(rule.run.join(" ")),
    isCustom: true,
    read: (result) => (result.status === "ok" ? [] : errorsInAnyFormat(result, job.cwd, root)),
  }));
}

/** `only` names the linters that are wanted. */
export async function lint(
  task: Task,
  context: ProjectContext<Options>,
  only?: readonly string[],
): Promise<Result[]> {
  const jobsIn = (root: string): Job[] =>
    jobsFor({ ...task, root }, context).filter(({ name }) => only?.includes(name) ?? true);
  const runAll = async (root: string): Promise<Result[]> => {
    const results: Result[] = [];
    for (const job of jobsIn(root)) results.push(await runJob(job, root, task, context));
    return [...groupBy(results, ({ name }) => name)].map(([name, parts]) => ({
      name,
      faults: parts.flatMap(({ faults }) => faults),
      isPartial: parts.some(({ isPartial }) => isPartial),
      trouble: parts.find(({ trouble }) => trouble)?.trouble,
    }));
  };
  const needsCopy = jobsIn(task.root).some((job) => job.needsCopy);
  if (task.versions.size === 0 && !needsCopy) return runAll(task.root);
  // Written anew, so that no cache takes a file for the version of an earlier run.
  const texts = task.files.map((path) => [path, context.read(`${task.root}/${path}`)] as const);
  return inOverlay(task.root, new Map([...texts, ...task.versions]), runAll);
}

async function runJob(
  { name, argv, cwd, env, read, isCustom }: Job,
  root: string,
  task: Task,
  { run, options }: ProjectContext<Options>,
): Promise<Result> {
  const result = await run(argv, { cwd, env, timeoutSeconds: task.seconds() });
  const failed = (trouble: string): Result => ({ name, faults: [], trouble });
  if (result.status === "timeout") return failed("did not finish in time. Raise modes.lint.timeoutSeconds.");
  if (result.status === "missing" || result.exitCode === NOT_FOUND)
    return failed("is not installed. Install it, or set modes.lint.commands.");
  const reported = read(result);
  if (!reported) return failed(`failed: ${shownLines(linesOf(result).join("\n"), "first", 4).join(" ")}`);
  const held = reported.filter(({ isWarning }) => options.warnings || !isWarning);
  const isUnplaced = isCustom && result.status === "failed" && held.length === 0;
  return {
    name,
    faults: isUnplaced ? unplacedFaults(result) : placedFaults(held, root),
    isPartial: reported.some(({ isFatal }) => isFatal),
  };
}
