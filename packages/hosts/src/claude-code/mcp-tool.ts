// How a tool event travels through an `mcp_tool` hook. This file is copied into the committed resident.
import { attempt, type Fields, fieldsOf, parseFields } from "@nerviz/basics";
import type { Reply } from "@nerviz/core/engine";

export const SERVER = "nerviz";

/** No placeholder stands for the whole payload. Each field arrives as text, and an absent one as "". */
export const TEXT_FIELDS =
  "hook_event_name session_id prompt_id transcript_path cwd agent_id agent_type tool_name tool_use_id error";
export const JSON_FIELDS = "tool_input tool_response duration_ms";

/** The payload that a command hook would have been sent. */
export function payloadFromFields(fields: Fields): string {
  const given = Object.entries(fields).filter(([, text]) => text !== "");
  // A tool's response may be plain text.
  const parsed = (text: unknown): unknown => attempt(() => JSON.parse(String(text))) ?? text;
  return JSON.stringify(
    Object.fromEntries(given.map(([key, text]) => [key, JSON_FIELDS.includes(key) ? parsed(text) : text])),
  );
}

/** There is no exit code, so a block must stand in the JSON. */
export function textOfReply({ exitCode, stdout, stderr }: Reply): string {
  if (exitCode === 0) return stdout;
  const output = parseFields(stdout);
  if (fieldsOf(output?.hookSpecificOutput).permissionDecision === "deny") return stdout;
  return JSON.stringify({ ...output, decision: "block", reason: stderr });
}

/** What the client sends for a payload. */
export function fieldsOfPayload(payload: Fields): Fields {
  const asText = (value: unknown = ""): string => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.fromEntries(
    `${TEXT_FIELDS} ${JSON_FIELDS}`.split(" ").map((key) => [key, asText(payload[key])]),
  );
}

/** What the client makes of a tool's text. */
export function replyOfText(text: string): Reply {
  const { decision, reason, hookSpecificOutput } = parseFields(text) ?? {};
  const isBlock = decision === "block" || fieldsOf(hookSpecificOutput).permissionDecision === "deny";
  return { exitCode: isBlock ? 2 : 0, stdout: text, stderr: typeof reason === "string" ? reason : "" };
}
