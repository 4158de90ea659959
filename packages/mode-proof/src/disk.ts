// Small questions to the disk. Paths are absolute, with `/`, as core spells them.

import { posix } from "node:path";
import { entriesIn, foldersUpFrom, isFile, readText, statsOf, walk } from "@nerviz/basics";

const MAX_SOURCE_BYTES = 1024 * 1024;
const MAX_LISTED = 20_000;
const NOT_SOURCES = ["node_modules", "vendor", "target", "venv", "__pycache__"];

/** Nothing for a file that is missing, or too big for anyone to have written it. */
export function sourceOf(file: string): string | undefined {
  return (statsOf(file)?.size ?? 0) > MAX_SOURCE_BYTES ? undefined : readText(file);
}

/** The nearest folder, from this one upwards, that holds one of these files. It stays inside the repository. */
export function folderWith(names: readonly string[], start: string): string | undefined {
  for (const folder of foldersUpFrom(start)) {
    if (names.some((name) => isFile(`${folder}/${name}`))) return folder;
    if (statsOf(`${folder}/.git`)) break;
  }
  return undefined;
}

export function filesIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isFile() ? `${folder}/${entry.name}` : []));
}

/** The shallowest first, without hidden folders and what is installed or built. */
export function filesUnder(top: string): string[] {
  const enters = (name: string): boolean => !name.startsWith(".") && !NOT_SOURCES.includes(name);
  return walk(top, enters, MAX_LISTED).files.map((file) => `${top}/${file}`);
}

/** The folders at or under this one that hold such a file. */
export function foldersWith(name: string, top: string): string[] {
  return filesUnder(top).flatMap((file) => (file.endsWith(`/${name}`) ? posix.dirname(file) : []));
}
