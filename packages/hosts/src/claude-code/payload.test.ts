import fc from "fast-check";
import { expect, test } from "vitest";
import { readPayload } from "./payload.js";

test.each([
  { hook_event_name: "SomeNewEvent", session_id: "s" },
  { hook_event_name: "constructor", session_id: "s" },
  { hook_event_name: "preToolUse", conversation_id: "c" },
  { sessionId: "s", toolName: "edit", toolArgs: "{}" },
])("%j is ignored", (payload) => {
  expect(readPayload(payload, "/")).toBeUndefined();
});

test("another host's Edit, which names no file, is no write", () => {
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    tool_name: "Edit",
    tool_input: { patch: "" },
  };
  expect(readPayload(payload, "/")).toMatchObject({ call: { tool: "Edit", action: undefined } });
});

test("a task whose fields are no text is still a running one", () => {
  const background_tasks = [{ type: "subagent", id: { toString: null }, status: { toString: null } }];
  const payload = { hook_event_name: "Stop", session_id: "s", background_tasks };
  expect(readPayload(payload, "/")).toMatchObject({ running: [{ id: "" }] });
});

test("no field of any type makes the reader throw", () => {
  const junk = (...keys) => Object.fromEntries(keys.map((key) => [key, fc.jsonValue({ maxDepth: 1 })]));
  const payload = fc.record({
    hook_event_name: fc.constantFrom("PreToolUse", "PostToolUse", "UserPromptSubmit", "SubagentStop", "Stop"),
    session_id: fc.constant("s"),
    tool_name: fc.constantFrom("Write", "Edit", "Skill", "Agent", "Bash", "__proto__"),
    tool_input: fc.oneof(
      fc.jsonValue(),
      fc.record(junk("file_path", "content", "skill", "subagent_type", "command")),
    ),
    ...junk("cwd", "prompt", "agent_id", "agent_type", "tool_response"),
  });
  fc.assert(fc.property(payload, (each) => typeof (readPayload(each, "/")?.cwd ?? "") === "string"));
});
