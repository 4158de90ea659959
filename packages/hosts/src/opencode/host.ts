// OpenCode has no command hooks. The payloads here are those of our own plugin, in plugin.ts.

import { resolve } from "node:path";
import { type Fields, fieldsOf, lookUp, objectsIn, textOf } from "@nerviz/basics";
import type { Detail, Host } from "@nerviz/core/engine";
import { jsonReply } from "../off.js";
import { hostOf } from "../shared/adapter.js";
import { around, callOf, patch, type Spellings, spelled } from "../shared/calls.js";
import { endOf, promptOf, startOf, stopOf } from "../shared/details.js";
import { OPENCODE } from "./facts.js";
import { keepRows } from "./transcript.js";

/** After any other error of the skill tool, such as a missing ripgrep, the model can still read the skill and follow it. */
const NOT_CHOSEN = /not found|reject|permission|rule/i;

const SPELLINGS: Spellings = {
  bash: ({ command }) => ["Bash", { command }],
  write: ({ filePath, content }) => ["Write", { file_path: filePath, content }],
  edit: ({ filePath, oldString, newString, replaceAll }) => [
    "Edit",
    { file_path: filePath, old_string: oldString, new_string: newString, replace_all: replaceAll },
  ],
  apply_patch: ({ patchText }) => patch(patchText),
  read: ({ filePath }) => ["Read", { file_path: filePath }],
  grep: ({ pattern, path, include }) => ["Grep", { pattern, path, glob: include, output_mode: "content" }],
  glob: (input) => ["Glob", input],
  skill: ({ name }) => ["Skill", { skill: name }],
  task: (input) => ["Agent", input],
  webfetch: (input) => ["WebFetch", input],
  websearch: (input) => ["WebSearch", input],
};

const toolEvent = (
  { tool_use_id, tool_name, tool_input }: Fields,
  ended: Parameters<typeof around>[1],
): Detail[] => [
  around(
    callOf(
      String(tool_use_id),
      spelled(String(tool_name), fieldsOf(tool_input), SPELLINGS, /^(?!plan_)([^_]+)_(.+)$/),
    ),
    ended,
  ),
];

const READERS: Readonly<Record<string, (payload: Fields) => Detail[]>> = {
  SessionStart: ({ source }) => [startOf(source)],
  UserPromptSubmit: ({ prompt, command }) =>
    promptOf(String(prompt), typeof command === "string" ? [command] : []),
  PreToolUse: (payload) => toolEvent(payload, false),
  PostToolUse(payload) {
    const error = textOf(payload.error);
    const failed = error !== undefined && (payload.tool_name !== "skill" || NOT_CHOSEN.test(error));
    return toolEvent(payload, { failed, error });
  },
  SubagentStart: () => [{ kind: "agentStart" }],
  Stop: ({ agent_id, answer }) => [stopOf(agent_id ? "agentStop" : "stop", answer, false)],
  SessionEnd: () => [endOf(undefined)],
};

export const opencode: Host = hostOf({
  facts: OPENCODE,
  mcpJoiner: "_",
  sessionOf: ({ session_id }) => textOf(session_id),
  read(payload, notes, { root }) {
    const { agent_id: id, agent_type: type, tool_name: tool } = payload;
    const workdir = tool === "bash" ? textOf(fieldsOf(payload.tool_input).workdir) : undefined;
    return {
      details: lookUp(READERS, String(payload.hook_event_name))?.(payload) ?? [],
      cwd: resolve(textOf(payload.cwd) ?? root, workdir ?? ""),
      transcript: keepRows(objectsIn(payload.rows), notes.folder),
      agent: typeof id === "string" ? { id, type: textOf(type) ?? "general" } : undefined,
    };
  },
  reply: (_, decision) => jsonReply(decision),
});
