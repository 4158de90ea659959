import type { Fields } from "@nerviz/basics";
import { type Spelled, type Spellings, spelled } from "../shared/calls.js";

export const FAILED_COMMAND: RegExp = /^Exit Code: [1-9]/m;

const SPELLINGS: Spellings = {
  run_shell_command: ({ command }) => ["Bash", { command }],
  write_file: (input) => ["Write", input],
  replace: (input) => ["Edit", { ...input, replace_all: input.allow_multiple }],
  read_file: (input) => ["Read", input],
  grep_search: ({ pattern, dir_path: path, include_pattern: glob, names_only, context }) => [
    "Grep",
    { pattern, path, glob, context, "-i": true, output_mode: names_only ? "files_with_matches" : "content" },
  ],
  glob: ({ pattern, dir_path: path }) => ["Glob", { pattern, path }],
  activate_skill: ({ name }) => ["Skill", { skill: name }],
  invoke_agent: ({ agent_name, prompt }) => ["Agent", { subagent_type: agent_name, prompt }],
  web_fetch: (input) => ["WebFetch", input],
  google_web_search: (input) => ["WebSearch", input],
};

export function fromGemini(tool: string, input: Fields): Spelled {
  return spelled(tool, input, SPELLINGS, /^mcp_([^_]+)_(.+)$/);
}
