import fc from "fast-check";
import { expect, test } from "vitest";
import { kindOf } from "./kind.js";

test.each([
  [{ hook_event_name: "PreToolUse", tool_name: "Bash" }, "PreToolUseBash"],
  [{ tool_name: "mcp__db__query", hook_event_name: "PreToolUse" }, "PreToolUse"],
  [{ hook_event_name: "../../x" }, "other"],
])("%j is of the kind %s", (payload, kind) => {
  expect([kindOf(JSON.stringify(payload)), kindOf(JSON.stringify(payload, null, 2))]).toEqual([kind, kind]);
});

test("any input gives a safe file name", () => {
  fc.assert(fc.property(fc.json(), (name) => /^\w{1,40}$/.test(kindOf(`{"hook_event_name":${name}}`))));
});
