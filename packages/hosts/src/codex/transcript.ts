// Codex keeps a "rollout" for each agent, in a folder for each day.
import { basename, dirname, join } from "node:path";
import {
  decodeText,
  type Fields,
  fieldsOf,
  linesFrom,
  lookUp,
  namesIn,
  parseFields,
  textOf,
} from "@nerviz/basics";
import type { AgentTranscript, EntryContent, Transcript } from "@nerviz/core";
import { callEntry } from "../shared/calls.js";
import { joinedText, messageEntry, transcriptIn } from "../shared/rows.js";
import { fromCodex } from "./tools.js";

const result = ({ call_id, output }: Fields): EntryContent[] => {
  const text = joinedText(output);
  return [
    {
      kind: "result",
      callId: String(call_id),
      failed: /^(Process exited with code|Exit code:) [1-9]/m.test(text),
      text,
    },
  ];
};

const READERS: Readonly<Record<string, (item: Fields) => EntryContent[]>> = {
  token_usage_record({ response_id, model, usage }) {
    const {
      input_tokens: input,
      output_tokens: output,
      cached_input_tokens: cacheRead,
      cache_write_input_tokens: cacheWrite,
    } = fieldsOf(usage);
    return [messageEntry(response_id, model, { input, output, cacheRead, cacheWrite })];
  },
  message({ role, content, internal_chat_message_metadata_passthrough: about }) {
    const text = joinedText(content);
    if (role === "assistant") return [{ kind: "text", text }];
    const isTyped = [fieldsOf(about).content_item_kinds].flat().includes("user.text");
    return isTyped ? [{ kind: "prompt", text, skill: undefined }] : [];
  },
  function_call: ({ call_id, name, arguments: input }) => [
    callEntry(call_id, fromCodex(String(name), parseFields(textOf(input)) ?? {})),
  ],
  custom_tool_call: ({ call_id, name, input }) => [
    callEntry(call_id, fromCodex(String(name), { command: input })),
  ],
  function_call_output: result,
  custom_tool_call_output: result,
  compacted: () => [{ kind: "compaction" }],
};

export function openRollout(file: string, agentId?: string): Transcript {
  if (agentId === undefined)
    return transcriptIn(file, Object.keys(READERS), contentsOf, () => agentsOf(file));
  return openRollout(laterRollouts(file).find((each) => each.endsWith(`-${agentId}.jsonl`)) ?? "");
}

function contentsOf({ type, payload }: Fields): EntryContent[] {
  const item = fieldsOf(payload);
  return lookUp(READERS, String(type === "response_item" ? item.type : type))?.(item) ?? [];
}

function agentsOf(file: string): AgentTranscript[] {
  const { id: session } = headOf(file);
  return laterRollouts(file).flatMap((each) => {
    const { id, session_id, agent_role } = headOf(each);
    if (typeof id !== "string" || session_id !== session) return [];
    return { ...openRollout(each), id, type: textOf(agent_role), callId: undefined };
  });
}

function headOf(file: string): Fields {
  for (const { bytes } of linesFrom(file, 0)) return fieldsOf(parseFields(decodeText(bytes))?.payload);
  return {};
}

/** Their paths sort by time, to the second: year, month, day and name. */
function laterRollouts(file: string): string[] {
  const start = join(dirname(file), basename(file).slice(0, "rollout-2000-01-01T00-00-00".length));
  const below = (folder: string): string[] =>
    namesIn(folder)
      .map((name) => join(folder, name))
      .filter((path) => path >= start.slice(0, path.length));
  return below(join(file, "../../../.."))
    .flatMap(below)
    .flatMap(below)
    .flatMap(below)
    .filter((path) => path !== join(file));
}
