import { readlinkSync, realpathSync } from "node:fs";
import { attempt, linkStatsOf, readText } from "@nerviz/basics";

/** All that path logic asks of the machine, so that a test can stand in for another system. */
export interface Platform {
  readonly os: NodeJS.Platform;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  /** With symlinks followed and the disk's own letter case. Nothing for a path that does not exist. */
  realPath(path: string): string | undefined;
  /** Nothing for a path that is no symlink. */
  readLink(path: string): string | undefined;
  readText(path: string): string | undefined;
}

export function currentPlatform(env: Platform["env"] = process.env): Platform {
  return {
    os: process.platform,
    env,
    home: (process.platform === "win32" ? env.USERPROFILE : env.HOME) || "/nonexistent",
    // Asking first is much cheaper than the exception for a missing file.
    realPath: (path) => linkStatsOf(path) && attempt(() => realpathSync.native(path)),
    readLink: (path) => (linkStatsOf(path)?.isSymbolicLink() ? attempt(() => readlinkSync(path)) : undefined),
    readText,
  };
}

export function ignoresCase(os: NodeJS.Platform): boolean {
  return os === "win32" || os === "darwin";
}
