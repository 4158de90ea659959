import { digestOf, type Fields, isFields, objectsIn, textOf } from "@nerviz/basics";
import type { NoticeEvent } from "@nerviz/core";
import type { Detail, HostEvent, ToolCall } from "@nerviz/core/engine";
import { endOf, promptOf, startOf } from "../shared/details.js";
import { actionOf, DEFAULT_AGENT, TOOLS } from "./tools.js";

// The client sends these through the same event as a person's prompt, and only the text tells them apart.
const MACHINE_PROMPT = /^\s*<(task-notification|agent-message)\b/;
const TASK = /<tool-use-id>([^<]+)<.*?<status>(\w+)/s;
const MAX_SESSION_ID = 80;
const WORKFLOW_AGENT = "workflow-subagent";
const ENDED = ["completed", "failed", "killed", "stopped"];

type Reader = (payload: Fields) => Detail | undefined;

export type ClientEvent =
  | "SessionStart"
  | "UserPromptSubmit"
  | "UserPromptExpansion"
  | "PreToolUse"
  | "PostToolUse"
  | "PostToolUseFailure"
  | "SubagentStart"
  | "SubagentStop"
  | "Stop"
  | "ConfigChange"
  | "PermissionRequest"
  | "PermissionDenied"
  | "PreCompact"
  | "StopFailure"
  | "SessionEnd";

const READERS: Record<ClientEvent, Reader> = {
  SessionStart: ({ source }) => startOf(source),
  UserPromptSubmit({ prompt }) {
    if (typeof prompt !== "string") return undefined;
    if (!MACHINE_PROMPT.test(prompt)) return promptOf(prompt)[0];
    const [, callId = "", status] = TASK.exec(prompt) ?? [];
    // A server ends as `killed`.
    return status === "completed" || status === "failed" ? { kind: "backgroundEnd", callId } : undefined;
  },
  UserPromptExpansion: ({ command_name, prompt }) =>
    typeof command_name === "string"
      ? { kind: "skillTyped", skill: command_name, text: textOf(prompt) }
      : undefined,
  PreToolUse: (payload) => ({ kind: "beforeTool", call: callOf(payload) }),
  PostToolUse: (payload) => afterTool(payload, false),
  PostToolUseFailure: (payload) => afterTool(payload, true),
  SubagentStart: ({ agent_id }) => (agent_id ? { kind: "agentStart" } : undefined),
  // A compaction ends in a SubagentStop too, with no type.
  SubagentStop: (payload) => (payload.agent_type ? stop("agentStop", payload) : undefined),
  Stop: (payload) => stop("stop", payload),
  ConfigChange: ({ file_path }) =>
    typeof file_path === "string" ? { kind: "settingsChange", file: file_path } : undefined,
  // A question to the user takes this way too, and is told of as a question.
  PermissionRequest: ({ tool_name }) =>
    tool_name === TOOLS.question[0] ? undefined : notice("permission-request", tool_name),
  PermissionDenied: ({ tool_name }) => notice("permission-denied", tool_name),
  PreCompact: ({ trigger }) => notice("compaction", trigger),
  StopFailure: ({ error }) => notice("api-failure", error),
  SessionEnd: ({ reason }) => endOf(reason),
};

/** Nothing for an event that Nerviz has no use for, or for another host's payload. */
export function readPayload(payload: Fields, root: string): HostEvent | undefined {
  const event = textOf(payload.hook_event_name) ?? "";
  const session = textOf(payload.session_id);
  if (!session || !Object.hasOwn(READERS, event)) return undefined;
  const detail = READERS[event as ClientEvent](payload);
  if (!detail) return undefined;
  const type = textOf(payload.agent_type);
  return {
    ...detail,
    // Modes name files after it.
    session: session.length > MAX_SESSION_ID ? digestOf(session) : session,
    promptId: textOf(payload.prompt_id),
    cwd: textOf(payload.cwd) || root,
    transcript: textOf(payload.transcript_path),
    agent: type === undefined ? undefined : { id: textOf(payload.agent_id), type },
  };
}

function callOf({ tool_use_id, tool_name, tool_input }: Fields): ToolCall {
  const tool = textOf(tool_name) ?? "";
  const input = isFields(tool_input) ? tool_input : {};
  return { id: textOf(tool_use_id) ?? "", tool, input, action: actionOf(tool, input) };
}

function afterTool(payload: Fields, failed: boolean): Detail {
  const response = isFields(payload.tool_response) ? payload.tool_response : {};
  const milliseconds = typeof payload.duration_ms === "number" ? payload.duration_ms : undefined;
  const result = {
    failed,
    error: textOf(payload.error),
    milliseconds,
    forked: response.status === "forked",
    agentId: textOf(response.agentId),
  };
  const call = callOf(payload);
  const isAnswered = call.action?.kind === "question" && isFields(response.answers);
  return {
    kind: "afterTool",
    call: isAnswered ? { ...call, action: actionOf(call.tool, response) } : call,
    result,
  };
}

function stop(kind: "stop" | "agentStop", payload: Fields): Detail {
  const running = objectsIn(payload.background_tasks)
    .filter(({ id, status }) => !ENDED.includes(textOf(status) ?? "") && id !== payload.agent_id)
    .flatMap(({ id, type, agent_type }) => {
      const agent = { id: textOf(id) ?? "", type: textOf(agent_type) ?? DEFAULT_AGENT };
      if (type === "workflow") return { ...agent, type: WORKFLOW_AGENT, isWorkflow: true };
      return type === "subagent" ? agent : [];
    });
  const scheduled = objectsIn(payload.session_crons).flatMap(({ prompt }) => textOf(prompt) ?? []);
  const answer = textOf(payload.last_assistant_message) ?? "";
  return { kind, answer, wasHeld: payload.stop_hook_active === true, running, scheduled };
}

function notice(kind: NoticeEvent["kind"], detail: unknown): Detail {
  return { kind: "notice", notice: { kind, detail: textOf(detail) ?? "" } };
}
