import { linkStatsOf, readText } from "@nerviz/basics";
import type { CommandContext, Finding } from "@nerviz/core";
import { importReaderOf } from "@nerviz/toolchains/imports";
import type { Options } from "./options.js";
import { Checker, findingsOf } from "./rules/checker.js";
import { bindingsFor, patternsFor } from "./scope.js";

/** Each watch starts a thread, so it covers many files. */
const BATCH = 200;

/** `nerviz check`: every violation, the old ones too. */
export async function inspect(context: CommandContext<Options>): Promise<Finding[]> {
  const { operands, flags, options } = context;
  if (options.boundaries.length + options.patterns.length === 0) {
    const fix = "Add `boundaries` or `patterns` to modes.check.";
    return [{ rule: "no-rules", severity: "warning", message: "There is no rule to check.", fix }];
  }
  const since = typeof flags.since === "string" ? flags.since : undefined;
  const paths = await context.files({ paths: operands, since });
  const checker = new Checker(context);
  const batches: Finding[][] = [];
  for (let start = 0; start < paths.length; start += BATCH) {
    context.progress(`Checking ${start + 1} of ${paths.length} files`);
    const batch = paths.slice(start, start + BATCH);
    batches.push(checker.watched(() => batch.flatMap((path) => inspectFile(path, checker, context))));
  }
  return [...batches.flat(), ...checker.doubts()];
}

function inspectFile(path: string, checker: Checker, { options, root }: CommandContext<Options>): Finding[] {
  if (
    patternsFor(path, options).length === 0 &&
    !(importReaderOf(path) && bindingsFor(path, options).length > 0)
  )
    return [];
  const absolutePath = `${root}/${path}`;
  // A link's file is judged where it lies, as in a session.
  if (!linkStatsOf(absolutePath)?.isFile()) return [];
  const text = readText(absolutePath);
  if (text !== undefined)
    return findingsOf(
      checker.violationsOf({ path, absolutePath, root, text }).filter(({ isExcused }) => !isExcused),
    );
  checker.skip(path, "is huge or unreadable, and was not checked.");
  return [];
}
