import type { Platform } from "../paths/platform.js";

export function clientFolder({ env, home }: Platform): string {
  return env.CLAUDE_CONFIG_DIR || `${home}/.claude`;
}

/** What the client has its agents write in its own folder: plans and memory. */
export const CLIENT_SCRATCH: readonly string[] = [
  "plans",
  "projects/*/memory",
  "projects/*/memory/**",
  "agent-memory",
];
/** The same inside the project, for an agent whose frontmatter has `memory: project` or `local`. */
export const PROJECT_SCRATCH: RegExp = /^\.claude\/agent-memory(-local)?\//;
export const TEMP_VARIABLES: readonly string[] = ["CLAUDE_CODE_TMPDIR", "TMPDIR", "TMP", "TEMP"];
