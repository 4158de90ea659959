import { isFields, parseFields } from "@nerviz/basics";
import type { Reply } from "@nerviz/core/engine";
import { NOT_A_PAYLOAD, replyTo } from "./reply.js";

// Spelled out, not imported from the tool table: this file is copied into every user's launcher.
const CHANGES_FILES = /^(Write|Edit|NotebookEdit|Bash|Monitor|PowerShell)$/;
const BARE_INSTALL = /^\s*(yarn|(npm|pnpm|yarn|bun) +(install|i|ci))( +--?[\w=-]+)*\s*$/;

/** The answer when Nerviz cannot judge: nothing changes a file unasked, but the install that mends it. */
export function replyWhenOff(input: string, problem: string): Reply {
  const payload = parseFields(input.trimStart());
  if (!payload) return NOT_A_PAYLOAD;
  const event = payload.hook_event_name;
  const message = `Nerviz is not guarding this project. ${problem}`;
  if (event === "UserPromptSubmit") return replyTo(event, { warning: message });
  const command = isFields(payload.tool_input) ? payload.tool_input.command : undefined;
  const isRisky = CHANGES_FILES.test(String(payload.tool_name)) && !BARE_INSTALL.test(String(command));
  return replyTo(event, event === "PreToolUse" && isRisky ? { ask: message } : {});
}
