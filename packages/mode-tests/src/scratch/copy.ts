// Another version of the project is tested in a copy. Nothing is ever stashed, reset or staged.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { statsOf, writeAtomically } from "@nerviz/basics";
import { Git } from "@nerviz/git";
import { Toolchains } from "@nerviz/toolchains";
import { type Job, jobsFor } from "../jobs.js";
import type { TestsContext } from "../options.js";
import { onOwnSources } from "../own-sources.js";
import type { Plan } from "../plan.js";
import { INSTALLED, lendFile, lendIgnored, lendPackages } from "./borrow.js";

const MOST_FILES = 50_000;

/** The project as it is on disk, but for these files. */
export interface Version {
  /** By path, the text of each. Nothing for one that is absent. */
  readonly files: ReadonlyMap<string, string | undefined>;
  /** Build output from before this time is its own. */
  readonly since: number;
}

/** Gives the jobs that these changed files call for in the copy. */
export type Copy = (changed: readonly string[]) => Job[];

/** Nothing for a project that is too big to copy. */
export async function inCopy<Value>(
  plan: Plan,
  version: Version,
  context: TestsContext,
  work: (copy: Copy) => Promise<Value>,
): Promise<Value | undefined> {
  const { root } = plan;
  const kept = [...plan.snapshot.keys()].filter((path) => !version.files.has(path) && !INSTALLED.test(path));
  if (kept.length > MOST_FILES) return undefined;
  const ignored = await new Git(context.run, root).lines(
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  );
  // Outside the project, where no test runner finds it, and no import finds the project.
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "nerviz-copy-")));
  const copy = join(scratch, basename(root));
  try {
    for (const path of kept) lendFile(path, root, copy);
    const written = [...version.files].filter((file): file is [string, string] => file[1] !== undefined);
    for (const [path, text] of written)
      writeAtomically(join(copy, path), text, statsOf(join(root, path))?.mode);
    const files = [...kept, ...written.map(([path]) => path)];
    lendPackages(
      new Toolchains(copy).modules(files).map(({ folder }) => folder),
      root,
      copy,
    );
    const isUnaffected = unaffectedIn(plan, version);
    lendIgnored(
      ignored.filter((path) => !version.files.has(path)),
      (path) => (isUnaffected(path) ? Number.POSITIVE_INFINITY : version.since),
      root,
      copy,
    );
    // Poetry would make an environment for each copy.
    const placed = (job: Job): Job => ({
      ...job,
      env: { ...job.env, POETRY_VIRTUALENVS_CREATE: "false" },
      fallback: job.fallback && placed(job.fallback),
    });
    const differing = [...version.files.keys(), ...plan.changed];
    return await work((changed) =>
      jobsFor(copy, changed, files, context.options.commands, plan.moment).map((job) =>
        placed(onOwnSources(job, differing, context)),
      ),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A module's build output is the same in every version, if no change is in it or in what it depends on. */
function unaffectedIn({ root, jobs, changed }: Plan, { files }: Version): (path: string) => boolean {
  const toolchains = new Toolchains(root);
  const affected = [
    ...jobs.flatMap(({ suite }) => suite?.modules ?? []),
    ...[...changed, ...files.keys()].flatMap((path) => toolchains.moduleOf(path) ?? []),
  ].map(({ folder }) => folder);
  const isKnown = jobs.every(({ suite }) => suite);
  return (path) => isKnown && !affected.includes(toolchains.moduleOf(path)?.folder ?? affected[0] ?? "");
}
