import { readlinkSync, realpathSync } from "node:fs";
import { attempt, linkStatsOf, readText } from "@nerviz/basics";
import type { Platform } from "@nerviz/core/engine";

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
