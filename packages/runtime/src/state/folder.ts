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

/** They keep git and the project's formatters out of the folder, with no line in any file of the project's own. */
export const OWN_IGNORES: Readonly<Record<string, string>> = {
  ".gitignore": "*\n",
  // Prettier reads no ignore file in a subfolder. It takes any JSON to have its pragma, but no Markdown.
  ".prettierrc":
    '{ "requirePragma": true, "overrides": [{ "files": "*", "options": { "parser": "markdown" } }] }\n',
  "biome.json": '{ "root": false, "files": { "includes": ["!**"] } }\n',
};

export function ensureWorkFolder(root: string): void {
  for (const name in OWN_IGNORES) {
    const file = `${root}/${WORK_FOLDER}/${name}`;
    if (!existsSync(file)) writeAtomically(file, OWN_IGNORES[name] ?? "");
  }
}
