// A refused call leaves an offer. A person renames it into a grant, and the same call takes the grant away.

import { renameSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { fileNameFor, readRecord, saveRecord } from "@nerviz/basics/records";
import { listSessions } from "./sessions.js";

const VALID_MS = 60 * 60 * 1000;

interface Offer {
  readonly at: number;
  /** For the person who allows it, with credentials masked. */
  readonly call: string;
}

export function offer(session: string, code: string, call: string): void {
  saveRecord(fileOf(session, code, "offered"), { at: Date.now(), call } satisfies Offer);
}

/** The call that the code stands for. Nothing when no session has refused it within the hour. */
export function grant(root: string, code: string): string | undefined {
  for (const { folder: session } of listSessions(root)) {
    const granted = fileOf(session, code, "granted");
    const offered = fileOf(session, code, "offered");
    if (valid(offered)) renameSync(offered, granted);
    const call = valid(granted)?.call;
    if (call !== undefined) return call;
  }
  return undefined;
}

/** Only one process can delete a file, so a grant serves once. */
export function useGrant(session: string, code: string): boolean {
  const file = fileOf(session, code, "granted");
  try {
    if (!valid(file)) return false;
    unlinkSync(file);
    return true;
  } catch {
    return false;
  }
}

function valid(file: string): Offer | undefined {
  const found = readRecord<Offer>(file);
  return found && Date.now() - found.at <= VALID_MS ? found : undefined;
}

function fileOf(session: string, code: string, stage: "offered" | "granted"): string {
  return join(session, "allow", `${fileNameFor(code)}.${stage}.json`);
}
