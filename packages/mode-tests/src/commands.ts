import type { CommandContext, Report } from "@nerviz/core";
import { allJobs, atAnyMoment, jobsFor } from "./jobs.js";
import type { Options } from "./options.js";
import { forgetResults } from "./results.js";
import { type Result, runJob } from "./run.js";
import { describe, NO_TESTS_FIX, SWITCHED_OFF } from "./wording.js";

export async function testByHand(context: CommandContext<Options>): Promise<Report> {
  const { root, flags, options } = context;
  const { commands } = options;
  const files = await context.files();
  const all = allJobs(root, files, commands);
  const since = typeof flags.since === "string" ? flags.since : undefined;
  const jobs =
    since === undefined
      ? all
      : jobsFor(root, await context.files({ since }), files, commands && atAnyMoment(commands), "stop");

  const suites: Result[] = [];
  for (const job of jobs) {
    context.progress(`Running ${job.title}`);
    suites.push(await runJob(job, context));
  }
  // The gates must not go on quoting an older result than this one.
  if (jobs.length > 0) forgetResults(context);
  const json = {
    version: 1,
    suites: suites.map(({ title, status, detail, log }) => ({ title, status, detail, log })),
  };
  if (jobs.length > 0) {
    const statuses = suites.map(({ status }) => status);
    const text = suites.map((suite) => describe(suite, context.cwd)).join("\n");
    return {
      text,
      json,
      failed: !(
        statuses.includes("passed") && statuses.every((status) => status === "passed" || status === "empty")
      ),
    };
  }
  if (commands?.length === 0) return { text: SWITCHED_OFF, json };
  return all.length > 0
    ? { text: `No test is affected by the changes since ${since}.`, json }
    : { text: `Found no tests to run. ${NO_TESTS_FIX}`, json, failed: true };
}
