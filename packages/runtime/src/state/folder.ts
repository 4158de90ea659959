import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "@nerviz/basics";
import { fileNameFor } from "@nerviz/basics/records";
import { WORK_FOLDER } from "@nerviz/core/engine";

export const LOG_FILE = "verdicts.jsonl";
export const JOURNAL_FILE = "journal.jsonl";
const STATE_FOLDER = `${WORK_FOLDER}/state`;

export function sessionFolder(root: string, session: string): string {
  return join(root, STATE_FOLDER, fileNameFor(session));
}

export function stateFolder(root: string): string {
  return join(root, STATE_FOLDER);
}

/** The folder ignores itself, so that the project's own .gitignore needs no line for it. */
export function ensureWorkFolder(root: string): void {
  const ignoreFile = join(root, WORK_FOLDER, ".gitignore");
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, "*\n");
}
