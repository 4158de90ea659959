import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { WORK_FOLDER } from "../work-folder.js";

/** Carried by every record, snapshot and stored value under `.nerviz/state`. */
export const STATE_VERSION = 1;
export const JOURNAL_FILE = "journal.jsonl";
const STATE_FOLDER = `${WORK_FOLDER}/state`;
const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

export function sessionFolder(root: string, session: string): string {
  return join(root, STATE_FOLDER, fileNameFor(session));
}

/** A name that is safe on every system, whatever its letter case, and that no other text shares. */
export function fileNameFor(text: string): string {
  return text.replace(/[^a-z0-9-]/g, (sign) => `_${sign.charCodeAt(0).toString(16)}_`);
}

export function textOfFileName(name: string): string {
  return name.replace(/_([0-9a-f]+)_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function removeExpiredSessions(root: string, now: number = Date.now()): void {
  try {
    for (const name of readdirSync(stateFolder(root))) {
      const folder = join(stateFolder(root), name);
      const { mtimeMs } = statSync(join(folder, JOURNAL_FILE), { throwIfNoEntry: false }) ?? statSync(folder);
      if (now - mtimeMs > KEEP_MS) rmSync(folder, { recursive: true, force: true });
    }
  } catch {
    // Another session is tidying too, or cannot write here. The next one tries again.
  }
}

export function stateFolder(root: string): string {
  return join(root, STATE_FOLDER);
}
