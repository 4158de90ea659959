import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, namesIn, statsOf } from "@nerviz/basics";
import type { Actor } from "../contract/actor.js";
import { ProjectPaths } from "../paths/project-paths.js";
import type { Runtime } from "../plan.js";
import { actorIn } from "./actor.js";
import { JOURNAL_FILE, stateFolder, textOfFileName } from "./folder.js";
import { Journal } from "./journal.js";
import { scopeOf } from "./state.js";

const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

export interface SessionEntry {
  readonly id: string;
  readonly folder: string;
  /** When its journal was last written, which every prompt does. */
  readonly at: number;
}

/** The latest first. */
export function listSessions(root: string): SessionEntry[] {
  return namesIn(stateFolder(root))
    .flatMap((name) => {
      const folder = join(stateFolder(root), name);
      const stats = statsOf(join(folder, JOURNAL_FILE)) ?? statsOf(folder);
      return stats && !name.startsWith(".") ? { id: textOfFileName(name), folder, at: stats.mtimeMs } : [];
    })
    .sort((a, b) => b.at - a.at);
}

/** One that cannot go now, as when another session is tidying too, goes the next time. */
export function removeExpiredSessions(root: string, now: number = Date.now()): void {
  for (const { folder } of listSessions(root).filter(({ at }) => now - at > KEEP_MS))
    attempt(() => rmSync(folder, { recursive: true, force: true }));
}

export function mainActorOf(session: string, { root, plan, platform }: Runtime): Actor {
  const scope = scopeOf(new Journal(root, session).state, undefined);
  return actorIn(scope, undefined, plan.classes, new ProjectPaths(root, platform));
}

/** Agents that run already keep the limits that they inherited. */
export function closePhase(session: string, root: string): void {
  const journal = new Journal(root, session);
  journal.record({ type: "close" });
  if (journal.saveError) throw journal.saveError;
}
