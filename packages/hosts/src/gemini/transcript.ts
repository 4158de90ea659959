// A message is written again whenever it changes. A subagent has a file of its own, in a folder beside the session's.

import { dirname, join } from "node:path";
import { type Fields, fieldsOf, namesIn, objectsIn } from "@nerviz/basics";
import type { EntryContent, Transcript } from "@nerviz/core";
import { callEntry } from "../shared/calls.js";
import { countOf, joinedText, messageEntry, rowsWith, transcriptIn } from "../shared/rows.js";
import { FAILED_COMMAND, fromGemini } from "./tools.js";

export const FINISHED: readonly string[] = ["success", "error", "cancelled"];

export function openChat(file: string, agentId?: string): Transcript {
  const chats = (): ReturnType<typeof agentChats> => {
    const [head] = rowsWith('"sessionId"', file);
    return agentChats(file, String(head?.sessionId));
  };
  if (agentId !== undefined) return openChat(chats().find(({ id }) => id === agentId)?.file ?? "");
  return transcriptIn(file, ["user", "gemini"], contentsOf, () =>
    chats().map((chat) => ({ ...openChat(chat.file), id: chat.id, type: undefined, callId: undefined })),
  );
}

export function agentChats(file: string, session: string): { id: string; file: string }[] {
  const folder = join(dirname(file), session);
  return namesIn(folder).map((name) => ({ id: name.replace(/\.jsonl$/, ""), file: join(folder, name) }));
}

function contentsOf({ id, type, content, model, tokens, toolCalls }: Fields): EntryContent[] {
  const text = joinedText(content);
  if (type !== "gemini") return type === "user" && text ? [{ kind: "prompt", text, skill: undefined }] : [];
  const { input, output, thoughts, cached: cacheRead } = fieldsOf(tokens);
  return [
    messageEntry(id, model, { input, output: countOf(output) + countOf(thoughts), cacheRead, cacheWrite: 0 }),
    ...(text ? [{ kind: "text", text } as const] : []),
    ...objectsIn(toolCalls).flatMap(callContents),
  ];
}

function callContents({ id, name, args, status, result }: Fields): EntryContent[] {
  const call = callEntry(id, fromGemini(String(name), fieldsOf(args)));
  if (!FINISHED.includes(String(status))) return [call];
  const { output, error } = fieldsOf(fieldsOf(objectsIn(result)[0]?.functionResponse).response);
  const text = joinedText(error ?? output);
  return [
    call,
    { kind: "result", callId: String(id), failed: status !== "success" || FAILED_COMMAND.test(text), text },
  ];
}
