// Which rules bind a file. Every write pays for this, so it reads no file.
import { isAbsolute } from "node:path";
import { among } from "@nerviz/basics";
import { matchesGlobs, type WriteEvent } from "@nerviz/core";
import { applies, mayCompile } from "@nerviz/toolchains/commands";
import { type Boundary, MODULE, type Options, type Pattern } from "./options.js";

const INSTALLED = "node_modules .venv venv .tox site-packages";

export interface Binding {
  readonly boundary: Boundary;
  /** What `{module}` stands for in this file. Empty where the rule captures nothing. */
  readonly module: string;
}

export function isRuled({ path, kind }: WriteEvent, options: Options): boolean {
  return kind === "write" && isUnderRule(path, options);
}

export function isCompiled({ path, kind }: WriteEvent, { commands }: Options): boolean {
  if ((kind !== "write" && kind !== "delete") || isAbsolute(path)) return false;
  // `rm -r .venv` would start a compile for each of its files.
  if (path.split("/").some((name) => among(INSTALLED, name))) return false;
  return commands ? commands.some((rule) => applies(rule, "edit", path)) : mayCompile(path);
}

export function isUnderRule(path: string, options: Options): boolean {
  return patternsFor(path, options).length > 0 || bindingsFor(path, options).length > 0;
}

export function patternsFor(path: string, { patterns }: Options): Pattern[] {
  const found = patterns.filter((pattern) => matchesGlobs(path, pattern.in));
  // These spell out the patterns themselves.
  return found.length > 0 &&
    /^(nerviz\.(config|local)\.\w+|\.\w+\/hooks\/nerviz(-resident)?\.cjs)$/.test(path)
    ? []
    : found;
}

export function bindingsFor(path: string, { boundaries }: Options): Binding[] {
  return boundaries.flatMap((boundary) => {
    const module = boundary.in
      .flatMap((glob) => possibleModules(path, glob))
      .find((each) => matchesGlobs(path, globsWith(each, boundary.in)));
    return module === undefined ? [] : [{ boundary, module }];
  });
}

export function globsWith(module: string, globs: readonly string[]): string[] {
  return globs.map((glob) => glob.replaceAll(MODULE, () => module.replace(/[[\]{}]/g, "\\$&")));
}

function possibleModules(path: string, glob: string): string[] {
  if (!glob.includes(MODULE)) return [""];
  const segments = glob.split("/");
  const index = segments.findIndex((segment) => segment.includes(MODULE));
  const [prefix = "", suffix = ""] = segments[index]?.split(MODULE) ?? [];
  // `modules/index.ts` is no module of `modules/{module}/**`.
  const names = path.split("/").slice(0, index < segments.length - 1 ? -1 : undefined);
  return names.map((name) => name.slice(prefix.length, name.length - suffix.length)).filter(Boolean);
}
