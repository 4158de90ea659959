// Small questions to the disk. Paths are absolute, with `/`, as core spells them.
import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { posix } from "node:path";
import { readText } from "@nerviz/basics";

const MAX_SOURCE_BYTES = 1024 * 1024;
const MAX_LISTED = 20_000;
const NOT_SOURCES = ["node_modules", "vendor", "target", "venv", "__pycache__"];

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() ?? false;
}

/** Nothing for a file that is missing, or too big for anyone to have written it. */
export function sourceOf(file: string): string | undefined {
  return (statsOf(file)?.size ?? 0) > MAX_SOURCE_BYTES ? undefined : readText(file);
}

/** The folder itself first. */
export function foldersAbove(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder || parent === "." ? [folder] : [folder, ...foldersAbove(parent)];
}

/** The nearest folder, from this one upwards, that holds one of these files. It stays inside the repository. */
export function folderWith(names: readonly string[], start: string): string | undefined {
  for (const folder of foldersAbove(start)) {
    if (names.some((name) => isFile(`${folder}/${name}`))) return folder;
    if (statsOf(`${folder}/.git`)) break;
  }
  return undefined;
}

export function filesIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => (entry.isFile() ? `${folder}/${entry.name}` : []));
}

/** The shallowest first, without hidden folders and what is installed or built. */
export function filesUnder(top: string): string[] {
  const files: string[] = [];
  const queue = [top];
  for (const folder of queue) {
    if (files.length + queue.length > MAX_LISTED) break;
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      if (entry.isFile()) files.push(`${folder}/${name}`);
      else if (entry.isDirectory() && !name.startsWith(".") && !NOT_SOURCES.includes(name))
        queue.push(`${folder}/${name}`);
    }
  }
  return files;
}

/** The folders at or under this one that hold such a file. */
export function foldersWith(name: string, top: string): string[] {
  return filesUnder(top).flatMap((file) => (file.endsWith(`/${name}`) ? posix.dirname(file) : []));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
