import { plural } from "@nerviz/basics/wording";
import type { CommandContext, Report } from "@nerviz/core";
import { type Job, jobsFor, runJob, troubleWith } from "./jobs.js";
import type { Options } from "./options.js";

/** `nerviz build` owns their bytes. */
const LAUNCHERS = /\/hooks\/nerviz(-resident)?\.cjs$/;
export const NO_FORMATTER =
  "Configure Biome, Prettier, Spotless, ruff or black, or set modes.format.commands.";

export async function formatByHand(context: CommandContext<Options>): Promise<Report> {
  const { operands, flags } = context;
  const since = typeof flags.since === "string" ? flags.since : undefined;
  const jobs = jobsOn(await context.files({ paths: operands, since }), context);
  const changed = new Set<string>();
  const problems = new Set<string>();
  for (const [index, job] of jobs.entries()) {
    context.progress(`Formatting with ${job.name}: ${index + 1} of ${jobs.length}`);
    const outcome = await runJob(job, context.run);
    for (const file of outcome.changed) changed.add(file);
    const trouble = troubleWith(job, outcome);
    if (trouble) problems.add(trouble);
  }
  const covered = new Set(jobs.flatMap(({ files }) => files)).size;
  const summary =
    covered === 0
      ? `No formatter covers these files. ${NO_FORMATTER}`
      : `Changed ${changed.size} of ${plural(covered, "file")}.`;
  const json = { version: 1, covered, changed: [...changed], problems: [...problems] };
  return { text: [...changed, ...problems, summary].join("\n"), json, failed: problems.size > 0 };
}

/** By hand, an entry runs whatever its `on` says. */
export function jobsOn(files: readonly string[], { root, options }: CommandContext<Options>): Job[] {
  const rules = options.commands?.map((rule) => ({ ...rule, on: ["edit"] as const }));
  return jobsFor(
    root,
    files.filter((file) => !LAUNCHERS.test(file)),
    rules,
    "edit",
  );
}
