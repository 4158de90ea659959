import { listOf } from "@nerviz/basics/wording";
import type { CommandContext, Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { isInstalled } from "@nerviz/toolchains";
import { allJobs } from "./jobs.js";
import type { Options } from "./options.js";
import { NO_TESTS_FIX, SWITCHED_OFF } from "./wording.js";

export async function examine({ root, options, files }: CommandContext<Options>): Promise<Health[]> {
  if (options.commands?.length === 0) return [health.pass(SWITCHED_OFF)];
  const jobs = allJobs(root, await files(), options.commands);
  if (jobs.length === 0) return [health.warn("Found no tests to run.", NO_TESTS_FIX)];
  const missing = jobs.filter((job) => !isInstalled(job));
  if (missing.length === 0)
    return [health.pass(`Tests are run with ${listOf(jobs.map(({ title }) => title))}.`)];
  return missing.map(({ title, argv }) =>
    health.warn(
      `${title} cannot be started: ${argv[0]} was not found.`,
      "Install it, or set modes.tests.commands.",
    ),
  );
}
