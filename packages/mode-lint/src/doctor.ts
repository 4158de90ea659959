import { uniqueBy } from "@nerviz/basics";
import { type CommandContext, type Health, health } from "@nerviz/core";
import { isInstalled } from "@nerviz/toolchains";
import type { Options } from "./options.js";
import { jobsFor } from "./run.js";

export const NO_LINTER = "No linter is configured for these files.";
export const FIX =
  "Configure ESLint, Biome, oxlint, ruff, clippy, ast-grep or Semgrep, or set modes.lint.commands.";

export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  if (context.options.commands?.length === 0) return [health.pass("Linting is switched off.")];
  const files = await context.files();
  const jobs = (["stop", "commit"] as const).flatMap((moment) =>
    jobsFor({ root: context.root, files, moment }, context),
  );
  if (jobs.length === 0) return [health.warn(NO_LINTER, FIX)];
  return uniqueBy(jobs, ({ name }) => name).map((job) =>
    isInstalled(job)
      ? health.pass(`Changes are linted with ${job.name}.`)
      : health.warn(
          `${job.name} is not installed, so changes are not linted.`,
          "Install it, or set modes.lint.commands.",
        ),
  );
}
