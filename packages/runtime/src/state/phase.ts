import type { Actor } from "@nerviz/core";
import { actorIn, type Engine, ProjectPaths, scopeOf } from "@nerviz/core/engine";
import { DiskJournal } from "./journal.js";

export function mainActorOf(session: string, engine: Engine): Actor {
  const scope = scopeOf(engine.storage.journalOf(session).state, undefined);
  return actorIn(scope, undefined, engine.plan.classes, new ProjectPaths(engine));
}

/** Agents that run already keep the limits that they inherited. */
export function closePhase(session: string, root: string): void {
  const journal = new DiskJournal(root, session);
  journal.record({ type: "close" });
  if (journal.saveError) throw journal.saveError;
}
