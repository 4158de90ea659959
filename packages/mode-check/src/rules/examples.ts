// An example is code. `src/a.py: import b` says which file it stands in; else it is tried in one that the rule binds.
import { extname } from "node:path";
import type { ProjectContext } from "@nerviz/core";
import { type Boundary, MODULE, type Options, type Pattern } from "../options.js";
import { bindingsFor } from "../scope.js";
import { breachOf } from "./breach.js";
import { Checker } from "./checker.js";

const IN_FILE = /^([^\s:"'()]+\.\w+):\s+(.*)/s;
const EXTENSIONS = [".ts", ".py", ".java", ".go"];

export function breaks(example: string, rule: Boundary | Pattern, context: ProjectContext): boolean {
  const [, named, text = example] = IN_FILE.exec(example) ?? [];
  const isPattern = (context.options as Options).patterns.some(({ id }) => id === rule.id);
  const options: Options = {
    ...(context.options as Options),
    patterns: isPattern ? [rule as Pattern] : [],
    boundaries: isPattern ? [] : [rule],
  };
  const paths = named ? [named] : samplesOf(rule.in, isPattern ? EXTENSIONS.slice(0, 1) : EXTENSIONS);
  // For a boundary, one word is what is imported.
  if (!isPattern && !/[\s(]/.test(text)) return paths.some((path) => importBreaks(text, path, options));
  const checker = new Checker({ ...context, options });
  return checker.watched(() =>
    paths.some((path) =>
      checker.violationsOf({ ...context.locate(path), text }).some(({ isExcused }) => !isExcused),
    ),
  );
}

function importBreaks(name: string, importer: string, options: Options): boolean {
  const isFile = name.includes("/") && /^\.[a-z]{1,6}$/.test(extname(name));
  const target = {
    names: isFile ? [] : [name],
    separator: /^[\w.]+$/.test(name) ? "." : "/",
    paths: () => (isFile ? [name] : []),
  };
  return bindingsFor(importer, options).some((binding) => breachOf(target, importer, binding));
}

function samplesOf(globs: readonly string[], extensions: readonly string[]): string[] {
  const path = (globs.find((glob) => !glob.startsWith("!")) ?? "**")
    .replaceAll(MODULE, "example")
    .replace(/\{([^,}]*)[^}]*\}|\[(\w)\w*\]/g, "$1$2")
    .replace(/\*\*\//g, "")
    .replace(/\*+|\?/g, "x");
  if (extname(path)) return [path];
  return extensions.map(
    (extension) => `${path.replace(/(^|\/)x?$/, "$1").replace(/[^/]$/, "$&/")}example${extension}`,
  );
}
