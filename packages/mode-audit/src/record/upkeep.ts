// A client that is killed sends no last event, so others finish its work.
import { rmSync } from "node:fs";
import { namesIn, statsOf } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import type { Options } from "../options.js";
import { sessionFile } from "./facts.js";
import { SessionLog } from "./session-log.js";

const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

/** Brings what each session has done since its last flush into the ledger. */
export async function catchUp(context: ProjectContext<Options>): Promise<void> {
  await retireOldSessions(context);
  for (const session of sessionsIn(context)) {
    const log = new SessionLog(context, session);
    if (log.hasRuns) await log.flush();
  }
}

export async function retireOldSessions(context: ProjectContext<Options>): Promise<void> {
  for (const session of sessionsIn(context)) {
    const facts = sessionFile(context, session, "jsonl");
    const changed = statsOf(facts)?.mtimeMs;
    if (changed === undefined || Date.now() - changed < KEEP_MS) continue;
    await new SessionLog(context, session).close();
    for (const file of [facts, sessionFile(context, session, "json")]) rmSync(file, { force: true });
  }
}

function sessionsIn(context: ProjectContext): string[] {
  const names = namesIn(context.workFolder()).filter((name) => name.endsWith(".jsonl"));
  return names.map((name) => decodeURIComponent(name.slice(0, -".jsonl".length)));
}
