// Written from Cursor's documents and from public captures of its payloads. It has never been run in Cursor.
import { resolve } from "node:path";
import { type Fields, fieldsOf, lookUp, parseFields, textOf } from "@nerviz/basics";
import type { Detail, Host } from "@nerviz/core/engine";
import { maskSecrets } from "@nerviz/secrets";
import { DENIALS, jsonReply } from "../off.js";
import { hostOf } from "../shared/adapter.js";
import { around, callOf, patch, type Spellings, skillRead, spelled } from "../shared/calls.js";
import { endOf, promptOf, stopOf } from "../shared/details.js";
import type { Notes } from "../shared/notes.js";
import { lineageOf } from "./agents.js";
import { CURSOR } from "./facts.js";

const SPELLINGS: Spellings = {
  Shell: ({ command }) => ["Bash", { command }],
  Write: (input) => ["old_string" in input ? "Edit" : "Write", { file_path: input.path, ...input }],
  Delete: ({ file_path, path }) => patch(`*** Delete File: ${file_path ?? path}`),
  Grep: (input) => ["Grep", { path: input.file_path, output_mode: "content", ...input }],
};

/** `Task` is left alone: its input is not documented, and `subagentStart` can refuse it too. */
const READERS: Readonly<Record<string, (payload: Fields, notes: Notes) => Detail[]>> = {
  sessionStart: () => [{ kind: "sessionStart", reason: "startup" }],
  beforeSubmitPrompt: ({ prompt }) => promptOf(String(prompt)),
  preToolUse: (payload) => toolEvents(payload, false),
  postToolUse: (payload) =>
    toolEvents(payload, { failed: Boolean(parseFields(textOf(payload.tool_output))?.exitCode) }),
  postToolUseFailure: (payload) =>
    toolEvents(payload, { failed: true, error: textOf(payload.error_message) }),
  subagentStart: ({ tool_call_id, subagent_type }) => [
    around(callOf(String(tool_call_id), ["Agent", { subagent_type }]), false),
  ],
  subagentStop: ({ status, summary, loop_count }) =>
    status === "completed" ? [stopOf("agentStop", summary, Boolean(loop_count))] : [],
  afterAgentResponse({ text }, notes) {
    notes.set("answer", maskSecrets(String(text)));
    return [];
  },
  stop: ({ status, loop_count }, notes) =>
    status === "completed" ? [stopOf("stop", notes.take("answer"), Boolean(loop_count))] : [],
  sessionEnd: ({ reason }) => [endOf(reason)],
};

export const cursor: Host = hostOf({
  facts: CURSOR,
  sessionOf: (payload, place) => lineageOf(payload, place)?.session,
  read(payload, notes, place) {
    const input = fieldsOf(payload.tool_input);
    const workdir = textOf(input.cwd || input.working_directory) ?? "";
    return {
      details: lookUp(READERS, String(payload.hook_event_name))?.(payload, notes) ?? [],
      cwd: resolve(place.root, textOf(payload.cwd) ?? "", workdir),
      agent: lineageOf(payload, place)?.agent,
    };
  },
  reply(kind, { block, note, warning }, { hook_event_name: event }) {
    if (kind === "stop" || kind === "agentStop") return jsonReply({ followup_message: block });
    if (kind === "beforeTool" && block) return jsonReply(DENIALS.cursor(block));
    if (event === "beforeSubmitPrompt") return jsonReply({ continue: true });
    // It has no warning for the user, so the model passes it on.
    const context = [block, note, warning && `Tell the user: ${warning}`].filter(Boolean).join("\n\n");
    return jsonReply({ additional_context: context || undefined });
  },
});

function toolEvents(
  { tool_use_id, tool_name, tool_input }: Fields,
  ended: Parameters<typeof around>[1],
): Detail[] {
  const tool = String(tool_name).replace(/^MCP:/, "mcp__cursor__");
  const call = callOf(String(tool_use_id), spelled(tool, fieldsOf(tool_input), SPELLINGS));
  const read = call.tool === "Read" ? textOf(call.input.file_path) : undefined;
  return [call, ...skillRead(read, call)].map((each) => around(each, ended));
}
