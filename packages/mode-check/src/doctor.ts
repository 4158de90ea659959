import { code, listOf } from "@nerviz/basics/wording";
import { type CommandContext, type Health, health, matchesGlobs } from "@nerviz/core";
import { isInstalled } from "@nerviz/toolchains";
import { importReaderOf } from "@nerviz/toolchains/imports";
import { stepsFor } from "./compile/steps.js";
import type { Options } from "./options.js";
import { bindingsFor } from "./scope.js";

export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  const files = await context.files();
  return [...ruleHealth(files, context.options), ...compileHealth(files, context)];
}

/** A glob with a typo is a rule that is silently off. */
function ruleHealth(files: readonly string[], options: Options): Health[] {
  const { boundaries, patterns } = options;
  const sources = files.filter(importReaderOf);
  const idleBoundaries = boundaries.filter(
    (each) => !sources.some((path) => bindingsFor(path, { ...options, boundaries: [each] }).length > 0),
  );
  const idlePatterns = patterns.filter((each) => !files.some((path) => matchesGlobs(path, each.in)));
  const globsOf = (rules: readonly { in: readonly string[] }[]): string =>
    listOf(rules.flatMap((each) => each.in));
  const texts = [
    idleBoundaries.length > 0 &&
      `No TypeScript, JavaScript, Java, Python or Go file is under the boundaries on ${globsOf(idleBoundaries)}.`,
    idlePatterns.length > 0 && `No file is under the patterns on ${globsOf(idlePatterns)}.`,
  ];
  const fix = "Correct their `in`, unless the files are yet to be written.";
  const warnings = texts.flatMap((text): Health[] => (text ? [health.warn(text, fix)] : []));
  if (warnings.length > 0) return warnings;
  return [health.pass(`Boundaries: ${boundaries.length}. Patterns: ${patterns.length}.`)];
}

function compileHealth(files: readonly string[], context: CommandContext<Options>): Health[] {
  const located = files.map((path) => ({
    path,
    root: context.root,
    absolutePath: `${context.root}/${path}`,
  }));
  const steps = new Map(
    stepsFor(located, ["edit", "stop", "commit"], context).map((step) => [step.name, step]),
  );
  if (steps.size === 0) {
    return context.options.commands?.length === 0
      ? [health.pass("The compile is switched off.")]
      : [health.warn("No file has a compiler.", "Set modes.check.commands; `[]` says that none is wanted.")];
  }
  return [...steps].map(([name, step]) => {
    const compilation = step.prepare();
    return isInstalled(compilation)
      ? health.pass(`Changes are compiled with ${name}.`)
      : health.warn(
          `${code(compilation.argv[0] ?? "")} is not installed, so changes are not compiled.`,
          "Install it, or set modes.check.commands.",
        );
  });
}
