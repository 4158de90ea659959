// Reads of the disk that give `undefined` instead of throwing. A path can fail in more ways than by being absent: a
// file may stand where its folder did, or a folder may be closed to us.
import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, posix } from "node:path";
import { attempt } from "./errors.js";
import { decodeText } from "./text.js";

const MAX_TEXT_BYTES = 64 * 1024 * 1024;
/** Much cheaper than the exception for a missing file. */
const QUIETLY = { throwIfNoEntry: false } as const;

/**
 * A file's text, be it saved as UTF-8 or UTF-16, without a byte order mark. Nothing for what is missing, unreadable,
 * over 64 MB, or no regular file: reading a pipe would hang.
 */
export function readText(file: string): string | undefined {
  const stats = statsOf(file);
  if (!stats?.isFile() || stats.size > MAX_TEXT_BYTES) return undefined;
  return attempt(() => decodeText(readFileSync(file)));
}

export function statsOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, QUIETLY));
}

/** Of a link itself, and not of what it leads to. */
export function linkStatsOf(path: string): Stats | undefined {
  return attempt(() => lstatSync(path, QUIETLY));
}

export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() ?? false;
}

/** Zero for a path that is not there. */
export function ctimeOf(path: string): number {
  return linkStatsOf(path)?.ctimeMs ?? 0;
}

/** Sorted. */
export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder).sort()) ?? [];
}

export function entriesIn(folder: string): Dirent[] {
  return attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** The files under a folder, relative to it, the shallowest first. It stops at `limit` files and folders. */
export function walk(
  top: string,
  enters: (name: string) => boolean,
  limit: number = Infinity,
): { files: string[]; isComplete: boolean } {
  const [files, queue]: [string[], string[]] = [[], [""]];
  for (const prefix of queue) {
    for (const entry of entriesIn(`${top}/${prefix}`)) {
      if (files.length + queue.length > limit) return { files, isComplete: false };
      if (!entry.isDirectory()) files.push(prefix + entry.name);
      else if (enters(entry.name)) queue.push(`${prefix}${entry.name}/`);
    }
  }
  return { files, isComplete: true };
}

/** The folder itself first. A relative one ends with `.`. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** Whether a path is the folder, or lies in it. Both are spelled alike, with `/`. */
export function isWithin(folder: string, path: string): boolean {
  return folder === "." || `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Both are spelled with `/`. `posix.resolve` would take `C:/project` for relative. */
export function pathFrom(folder: string, path: string): string {
  return posix.join(/^([a-z]:)?\//i.test(path) ? "" : folder, path).replace(/(?<=[^:])\/$/, "");
}

/** File times come from a clock that may be a tick behind. */
export const CLOCK_TICK_MS = 10;
