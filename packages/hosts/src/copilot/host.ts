import { basename, dirname } from "node:path";
import { byteSizeOf, type Fields, fieldsOf, lookUp, textOf } from "@nerviz/basics";
import type { Detail, Host, Place } from "@nerviz/core/engine";
import { DENIALS, jsonReply } from "../off.js";
import { hostOf } from "../shared/adapter.js";
import { around, callOf, madeUpId } from "../shared/calls.js";
import { endOf, promptOf, startOf, stopOf } from "../shared/details.js";
import { COPILOT } from "./facts.js";
import { fromCopilot } from "./tools.js";
import { FAILED_COMMAND, openEvents } from "./transcript.js";

const ANSWER_BYTES = 256 * 1024;

const READERS: Readonly<Record<string, (payload: Fields, transcript: string) => Detail[]>> = {
  SessionStart: ({ source }) => [startOf(source)],
  UserPromptSubmit({ prompt, agent_id }) {
    if (typeof prompt !== "string" || agent_id || /^\s*<system_notification>/.test(prompt)) return [];
    return promptOf(prompt, prompt.match(/(?<=<skill-context name=")[^"]+/g) ?? []);
  },
  PreToolUse: (payload) => toolEvents(payload, false),
  PostToolUse(payload) {
    const text = textOf(fieldsOf(payload.tool_result).text_result_for_llm) ?? "";
    return toolEvents(payload, FAILED_COMMAND.test(text) ? { failed: true, error: text } : {});
  },
  PostToolUseFailure: (payload) => toolEvents(payload, { failed: true, error: textOf(payload.error) }),
  SubagentStart: () => [{ kind: "agentStart" }],
  SubagentStop: (payload) => [stopOf("agentStop", payload.last_assistant_message, payload.stop_hook_active)],
  // An agent sends it too, just before its own event.
  Stop: ({ agent_id, stop_hook_active }, transcript) =>
    agent_id ? [] : [stopOf("stop", lastText(transcript), stop_hook_active)],
  SessionEnd: ({ reason }) => [endOf(reason)],
};

export const copilot: Host = hostOf({
  facts: COPILOT,
  mcpJoiner: "-",
  sessionOf,
  read(payload, _, place) {
    const { env, home } = place.platform;
    const transcript = `${env.COPILOT_HOME || `${home}/.copilot`}/session-state/${sessionOf(payload, place)}/events.jsonl`;
    const { agent_id: id, agent_type: type } = payload;
    return {
      details: lookUp(READERS, String(payload.hook_event_name))?.(payload, transcript) ?? [],
      cwd: textOf(payload.cwd),
      transcript,
      agent: typeof id === "string" ? { id, type: textOf(type) ?? "general-purpose" } : undefined,
    };
  },
  reply(kind, { block, ask, note, warning }) {
    if (block)
      return jsonReply(kind === "beforeTool" ? DENIALS.copilot(block) : { decision: "block", reason: block });
    const question = ask && { permissionDecision: "ask", permissionDecisionReason: ask };
    const reply = jsonReply({ ...question, additionalContext: note });
    // At the events that show a warning, this code blocks nothing.
    return warning ? { ...reply, exitCode: 2, stderr: warning } : reply;
  },
});

/** An agent's payloads carry its own id as the session's. Its parent is the session, unless it is nested. */
function sessionOf(payload: Fields, { storage }: Place): string | undefined {
  const { agent_id: agent, parent_agent_id: parent, transcriptPath: file } = payload;
  if (!agent) return textOf(payload.session_id);
  const nested = storage.logOf("(copilot)", "nested agents");
  if (typeof file !== "string")
    return (
      nested.read<{ agent: string; session: string }>().records.find((each) => each.agent === agent)
        ?.session ?? textOf(parent)
    );
  const session = basename(dirname(file));
  const isKnown = nested.read<{ agent: string }>().records.some((each) => each.agent === agent);
  if (session !== parent && !isKnown) nested.append({ agent, session });
  return session;
}

function toolEvents(
  { tool_name, tool_input, agent_id }: Fields,
  ended: Parameters<typeof around>[1],
): Detail[] {
  return fromCopilot(String(tool_name), tool_input).map((each) =>
    around(callOf(madeUpId(each, textOf(agent_id)), each), ended),
  );
}

function lastText(file: string): string | undefined {
  const entries = [...openEvents(file).entries(Math.max(0, byteSizeOf(file) - ANSWER_BYTES))];
  return entries.findLast((entry) => entry.kind === "text")?.text;
}
