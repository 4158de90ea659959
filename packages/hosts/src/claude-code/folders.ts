import type { Platform, Scratch } from "@nerviz/core/engine";

export function clientFolder({ env, home }: Platform): string {
  return env.CLAUDE_CONFIG_DIR || `${home}/.claude`;
}

export function scratchOf(_root: string, platform: Platform): Scratch {
  return {
    // For an agent whose frontmatter has `memory: project` or `local`.
    inProject: [".claude/agent-memory", ".claude/agent-memory-local"],
    outside: [[clientFolder(platform), ["plans", "projects/*/memory", "agent-memory"]]],
    tempVariables: ["CLAUDE_CODE_TMPDIR"],
  };
}
