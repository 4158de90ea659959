// The ways in which the client's own files keep a healthy Nerviz from running.

import { join, resolve } from "node:path";
import { type Fields, fieldsOf, isFile, namesIn, parseFields } from "@nerviz/basics";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import type { Platform } from "@nerviz/core/engine";
import type { OutputOf } from "../host-setup.js";
import { clientFolder } from "./folders.js";
import { copyIfDue, reachesSubfolders } from "./local-copy.js";
import { SERVER } from "./mcp-tool.js";
import { LOCAL_SETTINGS_FILE, SETTINGS_FILE } from "./registration.js";
import { listSkills } from "./roster.js";
import { whyWeakened } from "./switches.js";

const { pass, warn, fail } = health;

/** The oldest client that has each feature, the oldest first. */
const CLIENT_NEEDS = [
  { version: "2.1.139", line: fail, lack: "cannot start the hook" },
  { version: "2.1.295", line: warn, lack: "lets a call through when the hook crashes" },
] as const;

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export function checkSwitches(root: string, platform: Platform): Health[] {
  const settingsIn = (name: string): Fields => parseFields(platform.readText(resolve(root, name))) ?? {};
  const managed = managedFiles(platform);
  const own = [LOCAL_SETTINGS_FILE, SETTINGS_FILE];
  // In the order of precedence: the first that has the key decides.
  const all = [...managed, ...own, join(clientFolder(platform), "settings.json")];
  const decider = all.find((name) => typeof settingsIn(name).disableAllHooks === "boolean");
  const restrictor = managed.find((name) => settingsIn(name).allowManagedHooksOnly === true);
  const permissions = fieldsOf(settingsIn(SETTINGS_FILE).permissions);
  const lines: Health[] = [];
  if (decider && settingsIn(decider).disableAllHooks)
    lines.push(fail(`${decider} sets disableAllHooks, so Claude Code runs no hook.`, "Remove that line."));
  if (restrictor) {
    const text = `${restrictor} sets allowManagedHooksOnly, so Claude Code runs no hook of a project.`;
    lines.push(fail(text, "Ask who manages this machine."));
  }
  const decliner = all.find((name) => [settingsIn(name).disabledMcpjsonServers].flat().includes(SERVER));
  if (decliner && [settingsIn(SETTINGS_FILE).enabledMcpjsonServers].flat().includes(SERVER)) {
    const text = `${decliner} declines the server "${SERVER}", so Claude Code refuses every call.`;
    lines.push(fail(text, "Take it out of disabledMcpjsonServers."));
  }
  for (const name of own) {
    const why = whyWeakened(name, platform.readText(join(root, name)));
    if (why)
      lines.push(fail(`${name} switches Nerviz off: ${why}.`, "Remove that, and run `npx nerviz build`."));
  }
  for (const key of ["allow", "ask", "deny"]) {
    const text = `permissions.${key} in ${SETTINGS_FILE} is not a list, so Claude Code drops the file with its hooks.`;
    if (key in permissions && !Array.isArray(permissions[key])) lines.push(fail(text, "Make it a list."));
  }
  return lines.length > 0 ? lines : [pass("No settings file switches hooks off.")];
}

/** CI has no client, so its absence is no failure. */
export function checkClient(outputOf: OutputOf): Health[] {
  const version = outputOf("claude", "--version")?.match(/\d+\.\d+\.\d+/)?.[0];
  if (version === undefined) return [warn("Claude Code is not on the PATH, so its version is unchecked.")];
  const need = CLIENT_NEEDS.find((each) => version.localeCompare(each.version, "en", { numeric: true }) < 0);
  const fix = `Update it to ${CLIENT_NEEDS[1].version} or later.`;
  return [need ? need.line(`Claude Code ${version} ${need.lack}.`, fix) : pass(`Claude Code ${version}`)];
}

/** One person's clone, so never a failure. */
export function checkSubfolders(root: string): Health[] {
  const gap = "Claude Code is not guarded when it is started in a subfolder";
  // A linked worktree goes by the local settings of the main one.
  if (isFile(join(root, ".git"))) return [];
  if (!reachesSubfolders(root))
    return [
      warn(`${gap}: the project is not the top of a git repository.`, "Start it in the project's root."),
    ];
  if (copyIfDue(root))
    return [
      warn(
        `In this clone ${gap}: ${LOCAL_SETTINGS_FILE} lacks the current entries.`,
        "Send one prompt from the project's root, or run `nerviz build`.",
      ),
    ];
  return [pass("Claude Code is guarded in the root and in every subfolder.")];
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
