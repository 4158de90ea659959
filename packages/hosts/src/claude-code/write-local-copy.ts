import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readText, writeInPlace } from "@nerviz/basics";
import { parseSettings, readSettings, type SettingsFile } from "../settings/file.js";
import { withEntry, withoutHandlers } from "../settings/sync.js";
import { isOurHandler, type OurEntry } from "./handlers.js";
import { isResident } from "./local-copy.js";
import { LOCAL_SETTINGS_FILE } from "./registration.js";
import { withApproval } from "./server-entry.js";

const FILE: SettingsFile = { path: LOCAL_SETTINGS_FILE, blank: "{}\n" };
const EXCLUSION = `/${LOCAL_SETTINGS_FILE}`;

/** The person's own settings keep every byte, and git is told to ignore the file in this clone. */
export function writeLocalCopy(root: string, entries: readonly OurEntry[]): void {
  let text = withoutHandlers(readSettings(root, FILE), isOurHandler);
  for (const { event, matcher, handler } of entries)
    text = withEntry(parseSettings(text, FILE), event, { matcher, hooks: [handler] });
  text = withApproval(parseSettings(text, FILE), entries.some(isResident));

  const [file, exclude] = [join(root, FILE.path), join(root, ".git/info/exclude")];
  if (text === FILE.blank) {
    rmSync(file, { force: true });
    return;
  }
  const excluded = readText(exclude) ?? "";
  // One that is there already may be the team's, and committed.
  if (!existsSync(file) && !excluded.split(/\r?\n/).includes(EXCLUSION))
    writeInPlace(exclude, `${excluded.replace(/[^\n]$/, "$&\n")}${EXCLUSION}\n`);
  writeInPlace(file, text);
}
