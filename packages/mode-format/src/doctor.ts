import { groupBy } from "@nerviz/basics";
import type { CommandContext, Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import { isInstalled } from "@nerviz/toolchains";
import { jobsOn, NO_FORMATTER } from "./commands.js";
import type { Options } from "./options.js";

export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  if (context.options.commands?.length === 0) return [health.pass("Formats nothing: `commands` is empty.")];
  const jobs = jobsOn(await context.files(), context);
  if (jobs.length === 0) return [health.warn("No formatter covers any file.", NO_FORMATTER)];
  return [...groupBy(jobs, ({ name }) => name)].map(([name, own]) =>
    own.every(isInstalled)
      ? health.pass(`Formats with ${name}.`)
      : health.warn(`${name} is not installed.`, "Install it, or set modes.format.commands."),
  );
}
