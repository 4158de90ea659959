// Entries never depend on the config: Codex trusts one by its hash, and skips a changed one in silence.
import { join } from "node:path";
import { type Fields, parseFields, readText, withLf } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import { LAUNCHER_FILE } from "../claude-code/handlers.js";
import type { HostSetup } from "../host-setup.js";
import { HOST_FLAG } from "../off.js";
import { readSettings, type SettingsFile } from "../settings/file.js";
import { rememberOriginal, settingsWithoutUs } from "../settings/original.js";
import { syncSettings } from "../settings/sync.js";

export type Registrar = Pick<HostSetup, "settings" | "register" | "remember" | "unregister" | "unregistered">;

/** Longer than any gate, because a host that gives up on a hook lets the call run. Core ends its own work. */
export const TIMEOUT_SECONDS = 7200;

export function launcherArguments(host: string): string[] {
  return [LAUNCHER_FILE, HOST_FLAG, host];
}

export function launcherCommand(host: string): string {
  return ["node", ...launcherArguments(host)].join(" ");
}

/** Our entries, by event, in a file that holds the user's too. */
export function entriesIn(file: SettingsFile, entries: Readonly<Record<string, Fields>>): Registrar {
  const needed = Object.entries(entries).map(([event, entry]) => ({ event, entry }));
  const register = (_: unknown, root: string): string | undefined => {
    const settings = readSettings(root, file);
    const text = syncSettings(settings, needed);
    return text === settings.text ? undefined : text;
  };
  return {
    settings: file.path,
    register,
    remember: (root, backup) => rememberOriginal(root, file, backup),
    unregister: (root, backup) => settingsWithoutUs(root, file, backup),
    unregistered: (needs, root) => (register(needs, root) === undefined ? [] : ["its events"]),
  };
}

/** A file that is all ours. */
export function ownFile(path: string, wanted: () => string): Registrar {
  const isOurs = (root: string): boolean => readText(join(root, path))?.includes(LAUNCHER_FILE) ?? false;
  return {
    settings: path,
    register(_, root) {
      const present = readText(join(root, path));
      if (present?.trim() && !isOurs(root))
        throw new ProjectError(`${path} is not Nerviz's own. Rename it, and build again.`);
      // The project's formatter may have laid its JSON out anew.
      const essenceOf = (text = ""): string => JSON.stringify(parseFields(text)) ?? withLf(text);
      return essenceOf(present) === essenceOf(wanted()) ? undefined : wanted();
    },
    remember() {},
    unregister: (root) => (isOurs(root) ? { text: undefined } : undefined),
    unregistered: (_, root) => (isOurs(root) ? [] : ["its events"]),
  };
}

export function forEvents(events: string, entryFor: (event: string) => Fields): Record<string, Fields> {
  return Object.fromEntries(events.split(" ").map((event) => [event, entryFor(event)]));
}

/** For the head of a generated script. */
export const NOT_FOR_LINTERS: string = [
  ...["format", "lint", "assist"].map((part) => `// biome-ignore-all ${part}: generated`),
  "/* eslint-disable */",
].join("\n");
