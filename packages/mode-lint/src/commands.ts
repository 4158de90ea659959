import type { CommandContext, Finding } from "@nerviz/core";
import { FIX, NO_LINTER } from "./doctor.js";
import { excuseOf, findingOf } from "./findings.js";
import type { Options } from "./options.js";
import { jobsFor, lint } from "./run.js";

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
