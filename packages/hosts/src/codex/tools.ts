import type { Fields } from "@nerviz/basics";
import { patch, type Spelled, type Spellings, spelled } from "../shared/calls.js";

const agent = (input: Fields): Spelled => ["Agent", { subagent_type: input.agent_type ?? "default" }];

/** A hook and the transcript name some of them differently. */
const SPELLINGS: Spellings = {
  exec_command: ({ cmd }) => ["Bash", { command: cmd }],
  apply_patch: ({ command }) => patch(command),
  view_image: ({ path }) => ["Read", { file_path: path }],
  spawn_agent: agent,
  collaborationspawn_agent: agent,
};

export function fromCodex(tool: string, input: Fields): Spelled {
  return spelled(tool, input, SPELLINGS);
}
