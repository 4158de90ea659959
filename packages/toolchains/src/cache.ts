import { copyFileSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join, posix, relative, resolve } from "node:path";
import { digestOf, isWithin, linkStatsOf } from "@nerviz/basics";
import type { Disk } from "./disk.js";

/** Never linked into a mirror: build output, and what no compiler reads. */
const LEFT_OUT = /^(target|node_modules|\.git|\.nerviz|\.claude)$/;
const MADE_BY_THE_TOOL = /^(target|Cargo\.lock)$/;

/** A folder of its own for each compiler in each worktree. */
export function cacheFor(id: string, cacheFolder: string, disk: Disk): string {
  const folder = join(
    cacheFolder,
    `${id.replace(/\W+/g, "-").slice(0, 40)}-${digestOf(disk.root + id).slice(-8)}`,
  );
  mkdirSync(folder, { recursive: true });
  return folder;
}

export interface Mirror {
  /** Absolute: the counterpart of the folder that was mirrored. */
  readonly cwd: string;
  placeOf(printed: string): string;
}

/**
 * For a tool that writes beside its manifest whatever it is told. The `modules` and the folders that lead to them
 * are real folders in the mirror; all else is a link to the project's.
 */
export function mirror(top: string, modules: readonly string[], cache: string, disk: Disk): Mirror {
  const copy = (folder: string): void => {
    const target = join(cache, folder);
    mkdirSync(target, { recursive: true });
    // A JavaScript test runner that follows links would find a neighbour's tests twice.
    const isForeign = (path: string): boolean =>
      !isWithin(top, path) &&
      !isWithin(path, top) &&
      disk.has(path, "package.json") &&
      !modules.includes(path);
    const names = readdirSync(disk.absolute(folder)).filter(
      (name) => !LEFT_OUT.test(name) && !isForeign(posix.join(folder, name)),
    );
    for (const name of readdirSync(target)) {
      if (!names.includes(name) && !MADE_BY_THE_TOOL.test(name)) remove(join(target, name));
    }
    for (const name of names) {
      const [path, to] = [posix.join(folder, name), join(target, name)];
      const stats = statSync(disk.absolute(path), { throwIfNoEntry: false });
      if (modules.some((module) => isWithin(path, module)) && stats?.isDirectory()) {
        if (isLink(to)) remove(to);
        copy(path);
      } else if (stats && name === "Cargo.lock") {
        remove(to);
        copyFileSync(disk.absolute(path), to);
      } else if (stats) link(disk.absolute(path), to, stats.isDirectory());
    }
  };
  copy(".");
  const cwd = join(cache, top);
  return {
    cwd,
    placeOf(printed) {
      const inCache = relative(cache, resolve(cwd, printed));
      return disk.relative(inCache.startsWith("..") ? resolve(cwd, printed) : disk.absolute(inCache));
    },
  };
}

function link(from: string, to: string, isFolder: boolean): void {
  if (isLink(to)) return;
  remove(to);
  try {
    // Windows lets anyone link a folder, and few a file.
    if (isFolder || process.platform !== "win32") symlinkSync(from, to, "junction");
    else copyFileSync(from, to);
  } catch (error) {
    // Another hook may have made it first.
    if (!isLink(to)) throw error;
  }
}

function isLink(path: string): boolean {
  return linkStatsOf(path)?.isSymbolicLink() ?? false;
}

/** Of a link, only the link goes. */
function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
