import { join } from "node:path";
import { digestOf } from "@nerviz/basics";
import { WORK_FOLDER } from "../work-folder.js";

/** Carried by every record, snapshot and stored value under `.nerviz/state`. */
export const STATE_VERSION = 1;
export const JOURNAL_FILE = "journal.jsonl";
const STATE_FOLDER = `${WORK_FOLDER}/state`;
/** File systems take 255 bytes, and a draft adds an ending. */
const MAX_NAME = 180;

export function sessionFolder(root: string, session: string): string {
  return join(root, STATE_FOLDER, fileNameFor(session));
}

/** A name that is safe on every system, whatever its letter case, and that no other text shares. */
export function fileNameFor(text: string): string {
  const name = text.replace(/[^a-z0-9-]/g, (sign) => `_${sign.charCodeAt(0).toString(16)}_`);
  return name.length > MAX_NAME ? `long-${digestOf(text)}` : name;
}

export function textOfFileName(name: string): string {
  return name.replace(/_([0-9a-f]+)_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function stateFolder(root: string): string {
  return join(root, STATE_FOLDER);
}
