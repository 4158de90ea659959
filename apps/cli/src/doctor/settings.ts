// The ways in which the client's own files keep a healthy Nerviz from running.

import { join, posix } from "node:path";
import { namesIn, parseFields, readText } from "@nerviz/basics";
import type { Health } from "@nerviz/core";
import {
  clientFolder,
  LAUNCHER_FILE,
  LOCAL_SETTINGS_FILE,
  listSkills,
  type Runtime,
  SETTINGS_FILE,
  whyTwinned,
} from "@nerviz/core/internal";
import { fail, pass, warn } from "./health.js";
import { outputOf } from "./programs.js";

type Platform = Runtime["platform"];

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export function checkSwitches(root: string, platform: Platform): Health[] {
  const read = (
    name: string,
    file: string = name,
  ): { name: string; settings: Readonly<Record<string, unknown>> } => ({
    name,
    settings: parseFields(platform.readText(file)) ?? {},
  });
  const managed = managedFiles(platform).map((file) => read(file));
  const [local, project] = [LOCAL_SETTINGS_FILE, SETTINGS_FILE].map((name) => read(name, join(root, name)));
  // In the order of precedence: the first that has the key decides.
  const all = [
    ...managed,
    local ?? [],
    project ?? [],
    read(join(clientFolder(platform), "settings.json")),
  ].flat();
  const decider = all.find(({ settings }) => typeof settings.disableAllHooks === "boolean");
  const restrictor = managed.find(({ settings }) => settings.allowManagedHooksOnly === true);
  const mistyped = Object.entries(project?.settings.permissions ?? {}).filter(
    ([key, value]) => ["allow", "ask", "deny"].includes(key) && !Array.isArray(value),
  );
  const lines = [
    ...(decider?.settings.disableAllHooks
      ? [fail(`${decider.name} sets disableAllHooks, so Claude Code runs no hook.`, "Remove that line.")]
      : []),
    ...(restrictor
      ? [
          fail(
            `${restrictor.name} sets allowManagedHooksOnly, so Claude Code runs no hook of a project.`,
            "Ask who manages this machine.",
          ),
        ]
      : []),
    ...[LOCAL_SETTINGS_FILE, SETTINGS_FILE].flatMap((name) => {
      const why = whyTwinned(name, platform.readText(join(root, name)));
      return why
        ? fail(`${name} switches Nerviz off: ${why}.`, "Remove that, and run `npx nerviz build`.")
        : [];
    }),
    ...mistyped.map(([key]) =>
      fail(
        `permissions.${key} in ${SETTINGS_FILE} is not a list, so Claude Code drops the file with its hooks.`,
        "Make it a list.",
      ),
    ),
  ];
  return lines.length > 0 ? lines : [pass("No settings file switches hooks off.")];
}

export function checkSubfolders(root: string): Health[] {
  const listed =
    outputOf(
      root,
      "git",
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude-standard",
      `*/${SETTINGS_FILE}`,
    ) ?? "";
  const unguarded = listed
    .split("\0")
    .filter((file) => file && readText(join(root, file))?.includes(LAUNCHER_FILE) === false)
    .map((file) => posix.dirname(posix.dirname(file)));
  return unguarded.map((folder) =>
    warn(
      `${folder} has settings of its own, and Claude Code started there runs no hook of Nerviz.`,
      "Start it in the project's root.",
    ),
  );
}

/** One person's files, so never a failure. */
export function checkShadows(root: string, platform: Platform): Health[] {
  const home = clientFolder(platform);
  if (join(root, ".claude") === join(home)) return [];
  const personal = listSkills(root, home).flatMap(({ names }) => names);
  return listSkills(root)
    .flatMap(({ names }) => names.find((name) => personal.includes(name)) ?? [])
    .map((name) =>
      warn(`Your personal skill ${name} runs instead of the project's.`, `Rename or remove it in ${home}.`),
    );
}

/** The highest precedence first. */
function managedFiles({ os }: Platform): string[] {
  const folder = MANAGED_FOLDERS[os] ?? "/etc/claude-code";
  const parts = join(folder, "managed-settings.d");
  const names = namesIn(parts).filter((name) => name.endsWith(".json"));
  return [join(folder, "managed-settings.json"), ...names.map((name) => join(parts, name))].reverse();
}
