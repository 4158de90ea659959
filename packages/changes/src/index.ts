import { type Changes, ProjectPaths } from "@nerviz/core/engine";
import type { Surroundings } from "./surroundings.js";
import { TurnTracker } from "./tracker.js";

/** Follows a project's changes on the live disk, through git. */
export function changesOnDisk(engine: Surroundings): Changes {
  return {
    follow: (event, journal) => new TurnTracker(event, journal, engine, new ProjectPaths(engine)),
    inCommit: async (shell, index) => (await import("./commit.js")).commitFiles(shell, index, engine),
    files: async (filter, cwd, run) =>
      (await import("./project-files.js")).listFiles(filter, cwd, new ProjectPaths(engine), run),
  };
}
