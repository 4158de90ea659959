// A client that is killed sends no last event, so others finish its work.
import { rmSync } from "node:fs";
import { namesIn, randomSlice, statsOf } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import type { Options } from "../options.js";
import { sessionFile } from "./facts.js";
import { SessionLog } from "./session-log.js";

/** A prompt tidies up, and must not take longer for all that has piled up. */
const MOST_CHECKED = 50;
const MOST_RETIRED = 3;
const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

/** Brings what each session has done since its last flush into the ledger. */
export async function catchUp(context: ProjectContext<Options>): Promise<void> {
  await retire(
    sessionsIn(context).filter((session) => isOld(session, context)),
    context,
  );
  for (const session of sessionsIn(context)) {
    const log = new SessionLog(context, session);
    if (log.hasRuns) await log.flush();
  }
}

export async function retireOldSessions(context: ProjectContext<Options>): Promise<void> {
  const old = randomSlice(sessionsIn(context), MOST_CHECKED).filter((session) => isOld(session, context));
  await retire(old.slice(0, MOST_RETIRED), context);
}

function isOld(session: string, context: ProjectContext): boolean {
  return Date.now() - (statsOf(sessionFile(context, session, "jsonl"))?.mtimeMs ?? Date.now()) >= KEEP_MS;
}

async function retire(sessions: readonly string[], context: ProjectContext<Options>): Promise<void> {
  for (const session of sessions) {
    await new SessionLog(context, session).close();
    for (const ending of ["jsonl", "json"] as const)
      rmSync(sessionFile(context, session, ending), { force: true });
  }
}

function sessionsIn(context: ProjectContext): string[] {
  const names = namesIn(context.workFolder()).filter((name) => name.endsWith(".jsonl"));
  return names.map((name) => decodeURIComponent(name.slice(0, -".jsonl".length)));
}
