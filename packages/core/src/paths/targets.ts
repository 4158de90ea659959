import type { WriteTarget } from "../contract/events.js";
import type { Platform } from "../ports/platform.js";
import { couldMatchInside, matchesGlobs } from "./globs.js";

/** Whether a write stays within the globs. A folder does when something inside it could. */
export function admits(globs: readonly string[], target: WriteTarget, platform: Platform): boolean {
  if (target.kind === "mkdir" || target.kind === "rmdir")
    return couldMatchInside(target.path, globs, platform);
  return samplesOf(target).every((path) => matchesGlobs(path, globs, platform));
}

/** Whether a write changes a file that matches the globs. A folder alone is no file. */
export function touchesGlobs(target: WriteTarget, globs: readonly string[]): boolean {
  if (target.kind === "mkdir" || target.kind === "rmdir") return false;
  return samplesOf(target).some((path) => matchesGlobs(path, globs));
}

/** Paths that stand for the target. For a tree they are made up, with a name that no glob spells out. */
function samplesOf({ path, kind, names }: WriteTarget): string[] {
  if (kind !== "tree") return [path];
  const folder = path === "." ? "" : `${path}/`;
  return (names?.length ? names : ["*"]).map((name) => folder + name.replace(/[*?]+/g, "\0"));
}
