// This file is copied into every user's launcher, so it imports no adapter.
import { fieldsOf, parseFields } from "@nerviz/basics";
import type { Reply } from "@nerviz/core/engine";
import { isPrompt, kindOf } from "./claude-code/kind.js";
import { NOT_A_PAYLOAD, replyTo } from "./claude-code/reply.js";

/** A registration passes it to the launcher, followed by the host's name. */
export const HOST_FLAG = "--host";

const BEFORE_CALL = /^(PreToolUse|BeforeTool)/i;
const CHANGES_FILES =
  /^(write|edit|delete|replace|bash|shell|monitor|powershell|NotebookEdit|apply_patch|write_file|run_shell_command)$/i;
const BARE_INSTALL = /^\s*(yarn|(npm|pnpm|yarn|bun) +(install|i|ci))( +--?[\w=-]+)*\s*$/;

/** How each host but Claude Code is told to refuse a call. */
export const DENIALS = {
  codex: (text: string): object => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: text,
    },
  }),
  copilot: (text: string): object => ({ permissionDecision: "deny", permissionDecisionReason: text }),
  gemini: (text: string): object => ({ decision: "deny", reason: text }),
  opencode: (text: string): object => ({ block: text }),
  cursor: (text: string): object => ({ permission: "deny", agent_message: text, user_message: text }),
};

export function jsonReply(output: object): Reply {
  return { exitCode: 0, stdout: JSON.stringify(output), stderr: "" };
}

/** The answer when Nerviz cannot judge: nothing changes a file unasked, but the install that mends it. */
export function replyWhenOff(input: string, problem: string, args: readonly string[]): Reply {
  const payload = parseFields(input.trimStart());
  if (!payload) return NOT_A_PAYLOAD;
  const { hook_event_name: event, tool_name: tool, tool_input: given } = payload;
  const message = `Nerviz is not guarding this project. ${problem}`;
  const isRisky = CHANGES_FILES.test(String(tool)) && !BARE_INSTALL.test(String(fieldsOf(given).command));
  if (BEFORE_CALL.test(String(event)) && isRisky) return halt(message, args);
  if (args[0] === HOST_FLAG) return jsonReply({});
  return replyTo(event, isPrompt(input) || event === "Stop" ? { warning: message } : {});
}

/** `limit` is given when the input was cut off there. */
export function replyToUnreadable(input: string, limit: string | undefined, args: readonly string[]): Reply {
  const kind = kindOf(input);
  if (!input.startsWith("{") || limit === undefined) return NOT_A_PAYLOAD;
  const text = `Nerviz cannot judge this: it is larger than ${limit}.`;
  if (BEFORE_CALL.test(kind)) return halt(`${text} Split it into smaller calls.`, args);
  return args[0] === HOST_FLAG ? jsonReply({}) : replyTo(kind, { warning: text });
}

function halt(text: string, [, host = ""]: readonly string[]): Reply {
  return host in DENIALS
    ? jsonReply(DENIALS[host as keyof typeof DENIALS](text))
    : replyTo("PreToolUse", { ask: text });
}
