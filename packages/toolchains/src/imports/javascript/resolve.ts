import { isBuiltin } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { placesFor } from "../../places.js";
import type { Sources } from "../sources.js";
import { aliasesFor } from "./aliases.js";
import { fileAt } from "./files.js";
import { subpathImport, workspaceImport } from "./workspaces.js";

export function isPath(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier) || isAbsolute(specifier);
}

/** It needs neither an install nor a build, so CI and a fresh clone get the same answers. */
export function resolveSpecifier(specifier: string, importer: string, sources: Sources): string[] {
  const folder = dirname(importer);
  const { mapped, fallbacks } = aliasesFor(specifier, importer, sources);
  // An alias may start with a slash.
  if (isPath(specifier) && mapped.length === 0) return filesAmong([resolve(folder, specifier)], sources);
  const aliased = firstFile([...mapped, ...(isBuiltin(specifier) ? [] : fallbacks)], sources);
  if (aliased) return [aliased];
  const own = (specifier.startsWith("#") ? subpathImport : workspaceImport)(specifier, folder, sources);
  return filesAmong([...own, ...mapped], sources);
}

function filesAmong(paths: readonly string[], sources: Sources): string[] {
  const written = firstFile(paths, sources);
  return written ? [written] : paths.flatMap(placesFor);
}

function firstFile(paths: readonly string[], sources: Sources): string | undefined {
  return paths.map((path) => sources.once(fileAt, path)).find(Boolean);
}
