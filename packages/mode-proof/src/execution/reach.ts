import { posix } from "node:path";
import { foldersUpFrom, isFile } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Sources } from "@nerviz/toolchains/imports";
import { filesUnder, sourceOf } from "../disk.js";
import { IMPORTS } from "../languages/imports.js";
import { languageOf } from "../languages/table.js";
import type { Target } from "../runners/target.js";

/** For one target. Past this, a file counts as not reached. */
const MAX_FILES = 5000;

/** Tells whether running a target runs a file: by naming it, or through imports. Each file is read once. */
export class Reach {
  private readonly reached = new Map<string, ReadonlySet<string>>();
  private readonly imported = new Map<string, readonly string[]>();

  private readonly sources = new Map<string, Sources>();

  has(target: Target, file: string): boolean {
    if (names(target, file)) return true;
    if (target.language && target.language !== languageOf(file)) return false;
    const key = JSON.stringify(target);
    if (!this.reached.has(key)) this.reached.set(key, this.closureOf(startsOf(target)));
    return this.reached.get(key)?.has(file) ?? false;
  }

  private closureOf(starts: readonly string[]): Set<string> {
    const files = new Set(starts.slice(0, MAX_FILES));
    for (const file of files) {
      if (files.size > MAX_FILES) break;
      if (!this.imported.has(file)) this.imported.set(file, importedBy(file, this.sources));
      for (const next of this.imported.get(file) ?? []) files.add(next);
    }
    return files;
  }
}

function names({ path, language, globs, containing, boundary, imports }: Target, file: string): boolean {
  if (imports || !`${file}/`.startsWith(`${path}/`)) return false;
  if (language && language !== languageOf(file)) return false;
  if (file === path) return true;
  const inner = file.slice(path.length + 1);
  const isOtherModule = (folder: string): boolean =>
    folder.length > path.length && isFile(`${folder}/${boundary}`);
  return (
    (!globs || matchesGlobs(inner, globs)) &&
    (!containing ||
      containing.some((text) => inner.toLowerCase().includes(posix.normalize(text).toLowerCase()))) &&
    !(boundary && foldersUpFrom(posix.dirname(file)).some(isOtherModule))
  );
}

function startsOf(target: Target): string[] {
  const { path, language, imports } = target;
  if (imports && language) return imports.flatMap((name) => IMPORTS[language]?.files(name, path) ?? []);
  return [path, ...filesUnder(path)].filter((file) => names(target, file));
}

function importedBy(file: string, sources: Map<string, Sources>): string[] {
  const language = languageOf(file);
  const imports = language && IMPORTS[language];
  if (!imports) return [];
  return [...new Set(imports.named(sourceOf(file) ?? ""))].flatMap((name) =>
    imports.files(name, posix.dirname(file), sources),
  );
}
