import { resolve } from "node:path";
import { attempt, type Fields, fieldsOf, isFile, linkStatsOf, lookUp, textOf } from "@nerviz/basics";
import type { Detail, Host } from "@nerviz/core/engine";
import { DENIALS, jsonReply } from "../off.js";
import { hostOf, type Reading } from "../shared/adapter.js";
import { around, callOf, madeUpId } from "../shared/calls.js";
import { endOf, promptOf, startOf, stopOf } from "../shared/details.js";
import type { Notes } from "../shared/notes.js";
import { joinedText } from "../shared/rows.js";
import { callerOf, noteDelegation } from "./agents.js";
import { GEMINI } from "./facts.js";
import { FAILED_COMMAND, fromGemini } from "./tools.js";

/** A typed skill is activated just before its prompt is sent. */
const TYPED_WITHIN_MS = 10_000;

const READERS: Readonly<Record<string, (payload: Fields, notes: Notes) => Detail[]>> = {
  SessionStart: ({ source }) => [startOf(source)],
  BeforeAgent({ prompt }, notes) {
    const { name = "", at = 0 } = notes.take<{ name: string; at: number }>("skill") ?? {};
    // With no terminal, the context of the session's start comes first.
    const text = String(prompt).replace(/^<hook_context>[\s\S]*?<\/hook_context>\s*/, "");
    return promptOf(text, Date.now() - at < TYPED_WITHIN_MS ? [name] : []);
  },
  AfterAgent({ prompt_response, stop_hook_active }, notes) {
    notes.set("skill", undefined);
    return [stopOf("stop", prompt_response, stop_hook_active)];
  },
  SessionEnd: ({ reason }) => [endOf(reason)],
};

export const gemini: Host = hostOf({
  facts: GEMINI,
  mcpJoiner: "_",
  sessionOf: ({ session_id }) => textOf(session_id),
  read(payload, notes, { root }) {
    const event = String(payload.hook_event_name);
    const origin = { cwd: textOf(payload.cwd) || root, transcript: textOf(payload.transcript_path) };
    if (event === "BeforeTool" || event === "AfterTool")
      return { ...origin, ...readCall(payload, origin.cwd, notes) };
    return { ...origin, details: lookUp(READERS, event)?.(payload, notes) ?? [] };
  },
  reply: (_, { block, note, warning }) =>
    jsonReply(
      block
        ? DENIALS.gemini(block)
        : { systemMessage: warning, hookSpecificOutput: note && { additionalContext: note } },
    ),
});

function readCall(payload: Fields, cwd: string, notes: Notes): Reading {
  const [tool, input] = [String(payload.tool_name), fieldsOf(payload.tool_input)];
  const isAfter = payload.hook_event_name === "AfterTool";
  const file = typeof input.file_path === "string" ? asRewritten(input.file_path, cwd) : undefined;
  const call = callOf(
    madeUpId(fromGemini(tool, input)),
    fromGemini(tool, { ...input, ...(file && { file_path: file }) }),
  );
  const agent = isAfter
    ? notes.get<Reading["agent"]>(`caller ${call.id}`)
    : callerOf(call, textOf(payload.transcript_path) ?? "", String(payload.session_id), notes);
  if (!isAfter) notes.set(`caller ${call.id}`, agent);
  if (!isAfter) noteDelegation(call, notes);
  // An agent ends with this call, and works on if it is refused.
  if (tool === "complete_task")
    return { agent, details: agent && !isAfter ? [stopOf("agentStop", input.result, false)] : [] };
  if (isAfter && !agent)
    notes.set(
      "skill",
      call.action?.kind === "skill" ? { name: call.action.name, at: Date.now() } : undefined,
    );

  const { error, llmContent } = fieldsOf(payload.tool_response);
  const failed = Boolean(error) || (call.tool === "Bash" && FAILED_COMMAND.test(joinedText(llmContent)));
  const isSearchedFor =
    tool === "replace" && !isAfter && input.old_string !== "" && !isFile(resolve(cwd, file ?? ""));
  return {
    agent,
    details: [around(call, isAfter && { failed, error: failed ? joinedText(llmContent) : undefined })],
    ...(call.tool === "Bash" && { cwd: resolve(cwd, textOf(input.dir_path) ?? "") }),
    refusal: isSearchedFor
      ? `There is no ${file}. Give the file's whole path, so that Nerviz can tell which one changes.`
      : undefined,
  };
}

/** Once the hook has run, the host drops the `@` of a mention and decodes a path as it would a URL. */
function asRewritten(file: string, cwd: string): string {
  const isMention = file.startsWith("@") && !linkStatsOf(resolve(cwd, file.split("/")[0] ?? ""));
  const path = isMention ? file.slice(1) : file;
  return attempt(() => decodeURIComponent(path)) ?? path;
}
