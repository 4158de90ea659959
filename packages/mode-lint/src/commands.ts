import { uniqueBy } from "@nerviz/basics";
import { type CommandContext, type Finding, type Health, health } from "@nerviz/core";
import { isInstalled } from "@nerviz/toolchains";
import { excuseOf, findingOf } from "./findings.js";
import type { Options } from "./options.js";
import { jobsFor, lint } from "./run.js";

const NO_LINTER = "No linter is configured for these files.";
const FIX = "Configure ESLint, Biome, oxlint, ruff, clippy, ast-grep or Semgrep, or set modes.lint.commands.";

export async function inspect(context: CommandContext<Options>): Promise<Finding[]> {
  const { root, operands, flags, read } = context;
  const named = await context.files({
    paths: operands,
    since: typeof flags.since === "string" ? flags.since : undefined,
  });
  const files = [
    ...new Set(jobsFor({ root, files: named, moment: "stop" }, context).flatMap((job) => job.files)),
  ].filter((path) => read(path) !== undefined);
  context.progress(`Linting ${files.length} files`);
  const results = await lint(
    { root, files, moment: "stop", versions: new Map(), seconds: () => undefined },
    context,
  );
  if (results.length === 0) return [{ rule: "no-linter", severity: "warning", message: NO_LINTER, fix: FIX }];
  return results.flatMap(({ name, faults, trouble }): Finding[] => [
    ...(trouble ? [{ rule: "not-linted", severity: "error", message: `${name} ${trouble}` } as const] : []),
    ...faults.filter((fault) => excuseOf(fault, fault.path && read(fault.path)) === undefined).map(findingOf),
  ]);
}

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
