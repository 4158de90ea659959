import { basename, dirname, isAbsolute } from "node:path";
import { lineFinder } from "@nerviz/basics";
import type { Location } from "@nerviz/core";
import { importReaderOf, type Sources } from "@nerviz/toolchains/imports";
import type { Binding } from "../scope.js";
import { breachOf } from "./breach.js";
import type { Violation } from "./violation.js";

export interface Resolver {
  readonly sources: Sources;
  /** From the project root, once symlinks are followed. Absolute outside the project. */
  pathOf(file: string): string;
}

export function boundaryViolations(
  { path, absolutePath }: Location,
  text: string,
  bindings: readonly Binding[],
  { sources, pathOf }: Resolver,
): Violation[] {
  const language = importReaderOf(path);
  if (!language || bindings.length === 0) return [];
  const lineAt = lineFinder(text);
  const violations = new Map<string, Violation>();
  for (const { specifier, offset, names, files } of language.importsOf(text, absolutePath, sources)) {
    let paths: string[] | undefined;
    const resolved = (): string[] => {
      paths ??= files().map(pathOf).filter(isProjects);
      return paths;
    };
    for (const binding of bindings) {
      const breach = breachOf({ names, separator: language.separator, paths: resolved }, path, binding);
      if (!breach) continue;
      const line = lineAt(offset);
      const source = text.slice(offset, offset + 500).split("\n")[0] ?? "";
      const shownPath = breach.path && paths?.length === 1 ? ` (${breach.path})` : "";
      const message = `imports ${specifier}${shownPath}, but ${breach.why}.`;
      const { id: rule, reason } = binding.boundary;
      const finding = { rule, severity: "error", path, line, message, fix: reason } as const;
      const meaning = breach.path ?? specifier;
      // Python's `from a import b, c` is one violation, unless `b` and `c` are files.
      const key = `${rule} ${offset} ${shownPath || specifier}`;
      const target = breach.path === undefined ? undefined : presenceOf(files(), sources);
      violations.set(key, { finding, rule, spelling: specifier, meaning, source, target, isImport: true });
    }
  }
  return [...violations.values()];
}

/** A whole package, as `*.go`, is there if its folder is. */
function presenceOf(files: readonly string[], sources: Sources): Violation["target"] {
  const isThere = (file: string): boolean =>
    basename(file).startsWith("*") ? sources.isFolder(dirname(file)) : sources.isFile(file);
  return files.some(isThere) ? "present" : "absent";
}

function isProjects(path: string): boolean {
  return !isAbsolute(path) && !/(^|\/)node_modules\//.test(path);
}
