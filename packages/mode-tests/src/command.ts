import { listOf } from "@nerviz/basics";
import type { CommandContext, Health, Report } from "@nerviz/core";
import { isInstalled } from "@nerviz/toolchains";
import { allJobs, atAnyMoment, jobsFor } from "./jobs.js";
import type { Outcome } from "./judge.js";
import type { Options } from "./options.js";
import { forgetResults } from "./results.js";
import { runJob } from "./run.js";
import { describe, NO_TESTS_FIX } from "./wording.js";

const SWITCHED_OFF = "No tests are run: modes.tests.commands is empty.";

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

  const suites: Outcome[] = [];
  for (const job of jobs) {
    context.progress(`Running ${job.title}`);
    suites.push({ title: job.title, ...(await runJob(job, context)) });
  }
  // The gates must not go on quoting an older result than this one.
  if (jobs.length > 0) forgetResults(context);
  const json = { version: 1, suites };
  if (jobs.length > 0) {
    const text = suites.map((suite) => describe(suite, context.cwd)).join("\n");
    return { text, json, failed: suites.some(({ status }) => status !== "passed") };
  }
  if (commands?.length === 0) return { text: SWITCHED_OFF, json };
  return all.length > 0
    ? { text: `No test is affected by the changes since ${since}.`, json }
    : { text: `Found no tests to run. ${NO_TESTS_FIX}`, json, failed: true };
}

export async function health({ root, options, files }: CommandContext<Options>): Promise<Health[]> {
  if (options.commands?.length === 0) return [{ status: "pass", text: SWITCHED_OFF }];
  const jobs = allJobs(root, await files(), options.commands);
  if (jobs.length === 0) return [{ status: "warn", text: "Found no tests to run.", fix: NO_TESTS_FIX }];
  const missing = jobs.filter((job) => !isInstalled(job));
  if (missing.length === 0)
    return [{ status: "pass", text: `Tests are run with ${listOf(jobs.map(({ title }) => title))}.` }];
  return missing.map(({ title, argv }) => ({
    status: "warn",
    text: `${title} cannot be started: ${argv[0]} was not found.`,
    fix: "Install it, or set modes.tests.commands.",
  }));
}
