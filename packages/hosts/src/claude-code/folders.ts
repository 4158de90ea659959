import { posix } from "node:path";
import { parseFields, pathFrom, textOf } from "@nerviz/basics";
import type { Platform, Scratch } from "@nerviz/core/engine";
import { LOCAL_SETTINGS_FILE, SETTINGS_FILE } from "./registration.js";

const IN_SANDBOX =
  ".bashrc .bash_profile .profile .zshrc .zprofile .gitconfig .gitmodules .idea .vscode .ripgreprc .mcp.json";
const IN_OWN_FOLDER =
  "agents commands launch.json loop.md output-styles routines scheduled_tasks.json settings.local.json workflows";

/** The sandbox keeps a command from creating these, by mounting over an empty file of each name. */
export const PLACEHOLDERS: readonly string[] = [
  ...IN_SANDBOX.split(" ").map((name) => `**/${name}`),
  ...IN_OWN_FOLDER.split(" ").map((name) => `**/.claude/${name}`),
];

export function clientFolder({ env, home }: Platform): string {
  return env.CLAUDE_CONFIG_DIR || `${home}/.claude`;
}

export function scratchOf(root: string, platform: Platform): Scratch {
  const settings = [
    `${root}/${LOCAL_SETTINGS_FILE}`,
    `${root}/${SETTINGS_FILE}`,
    `${clientFolder(platform)}/settings.json`,
  ].map((file) => parseFields(platform.readText(file)));
  const setting = (key: string): string[] =>
    settings.flatMap((each) => textOf(each?.[key]) || []).slice(0, 1);
  const plans = setting("plansDirectory").map((folder) => posix.relative(root, pathFrom(root, folder)));
  const memory = setting("autoMemoryDirectory").map((folder) =>
    folder.replace(/^~(?=\/)/, () => platform.home),
  );
  return {
    // The first two are for an agent whose frontmatter has `memory: project` or `local`.
    inProject: [
      ".claude/agent-memory",
      ".claude/agent-memory-local",
      ...plans.filter(Boolean).map((folder) => `${folder}/*.md`),
    ],
    outside: [
      [clientFolder(platform), ["plans", "projects/*/memory", "agent-memory"]],
      ...memory.map((folder) => [folder, ["**/*.md"]] as const),
    ],
    tempVariables: ["CLAUDE_CODE_TMPDIR"],
  };
}
