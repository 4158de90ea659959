// One file holds the session and its agents, whose rows carry their id.
import { type Fields, fieldsOf, lookUp, objectsIn, textOf } from "@nerviz/basics";
import type { AgentTranscript, EntryContent, Transcript } from "@nerviz/core";
import { callEntry } from "../shared/calls.js";
import { messageEntry, rowsWith, transcriptIn } from "../shared/rows.js";
import { fromCopilot } from "./tools.js";

export const FAILED_COMMAND: RegExp = /with exit code [1-9]\d*>\s*$/;

const READERS: Readonly<Record<string, (data: Fields) => EntryContent[]>> = {
  "user.message": ({ content }) => [{ kind: "prompt", text: textOf(content) ?? "", skill: undefined }],
  "session.usage_record"({ usage }) {
    const {
      apiCallId,
      model,
      inputTokens: input,
      outputTokens: output,
      cacheReadTokens: cacheRead,
      cacheWriteTokens: cacheWrite,
    } = fieldsOf(usage);
    return [messageEntry(apiCallId, model, { input, output, cacheRead, cacheWrite })];
  },
  "assistant.message": ({ content, toolRequests }) => [
    ...(content ? [{ kind: "text", text: String(content) } as const] : []),
    ...objectsIn(toolRequests).flatMap(({ toolCallId, name, arguments: input }) =>
      fromCopilot(String(name), input).map((each) => callEntry(toolCallId, each)),
    ),
  ],
  "tool.execution_complete"({ toolCallId, success, result, error }) {
    const text = textOf(fieldsOf(result).content ?? fieldsOf(error).message) ?? "";
    return [
      {
        kind: "result",
        callId: String(toolCallId),
        failed: success === false || FAILED_COMMAND.test(text),
        text,
      },
    ];
  },
};

export function openEvents(file: string, agentId?: string): Transcript {
  const read = (row: Fields): EntryContent[] =>
    (row.agentId === agentId && lookUp(READERS, String(row.type))?.(fieldsOf(row.data))) || [];
  return transcriptIn(file, Object.keys(READERS), read, () => agentsIn(file));
}

function agentsIn(file: string): AgentTranscript[] {
  return [...rowsWith('"subagent.started"', file)].flatMap(({ type, agentId: id, data }) =>
    type === "subagent.started" && typeof id === "string"
      ? { ...openEvents(file, id), id, type: textOf(fieldsOf(data).agentName), callId: undefined }
      : [],
  );
}
