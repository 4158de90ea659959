// Taking our entries out gives back every byte of a file that had hooks or none. It cannot tell whether the file
// was there at all, or held an empty "hooks" or an empty event, so the first build notes that.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseVersioned, readText, writeAtomically } from "@nerviz/basics";
import { LAUNCHER_FILE } from "../claude-code/handlers.js";
import { parseSettings, readSettings, type Settings, type SettingsFile } from "./file.js";
import { childOf } from "./splice.js";
import { syncSettings } from "./sync.js";

const VERSION = 1;

/** No copy of the settings: their `env` may hold credentials. */
interface Original {
  readonly version: number;
  /** The whole text, if it held nothing. */
  readonly blank?: string;
  /** "hooks" and the events in it that were there, and so must stay. */
  readonly keys: readonly string[];
}

export function rememberOriginal(root: string, which: SettingsFile, backup: string): void {
  const settings = readSettings(root, which);
  if (syncSettings(settings, []) !== settings.text) return;
  const file = join(root, which.path);
  const hooks = childOf(settings.tree, "hooks");
  const original: Original = {
    version: VERSION,
    blank: existsSync(file) && settings.text === which.blank ? readFileSync(file, "utf8") : undefined,
    keys: hooks ? ["hooks", ...(hooks.children ?? []).map(({ children }) => children?.[0]?.value)] : [],
  };
  writeAtomically(backup, JSON.stringify(original));
}

export function settingsWithoutUs(
  root: string,
  which: SettingsFile,
  backup: string,
  withoutRest: (settings: Settings) => string = ({ text }) => text,
): { readonly text: string | undefined } | undefined {
  const original = parseVersioned<Original>(readText(backup), VERSION);
  // A file with no entry of ours is not ours to find fault with.
  if (!readText(join(root, which.path))?.includes(LAUNCHER_FILE)) return undefined;
  const settings = readSettings(root, which);
  const text = syncSettings(parseSettings(withoutRest(settings), which), [], original?.keys);
  if (text === settings.text) return undefined;
  return { text: text === which.blank ? original?.blank : text };
}
