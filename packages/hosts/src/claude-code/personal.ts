// One person's rules stand in their own settings, which the client loads in every folder.
import { join } from "node:path";
import type { Plan, Platform } from "@nerviz/core/engine";
import { readSettings, type SettingsFile } from "../settings/file.js";
import { rememberOriginal, settingsWithoutUs } from "../settings/original.js";
import { syncSettings } from "../settings/sync.js";
import { clientFolder } from "./folders.js";
import { NOT_FOR_COPILOT } from "./handlers.js";
import { registrationsFor } from "./registration.js";

const FILE: SettingsFile = { path: "settings.json", blank: "{}\n" };

export interface PersonalSetup {
  /** Absolute. */
  readonly settings: string;
  /** The text that sends these modes their events. Nothing if the file does already. */
  register(modes: Plan["modes"], launcher: string): string | undefined;
  remember(backup: string): void;
  unregister(backup: string): { readonly text: string | undefined } | undefined;
}

export function personalSetup(platform: Platform): PersonalSetup {
  const folder = clientFolder(platform);
  const settings = join(folder, FILE.path);
  return {
    settings,
    register(modes, launcher) {
      const args = [launcher.replaceAll("\\", "/")];
      const needed = registrationsFor(modes).map(({ event, entry }) => ({
        event,
        entry: { ...entry, hooks: [{ ...entry.hooks[0], args, ...NOT_FOR_COPILOT }] },
      }));
      const present = readSettings(folder, FILE);
      const text = syncSettings(present, needed);
      return text === present.text ? undefined : text;
    },
    remember: (backup) => rememberOriginal(folder, FILE, backup),
    unregister: (backup) => settingsWithoutUs(folder, FILE, backup),
  };
}
