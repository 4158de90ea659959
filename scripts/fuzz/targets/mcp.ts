import { payloadFromFields } from "../../../packages/hosts/src/claude-code/mcp-tool.js";
import { mcpServer } from "../../../packages/runtime/src/resident/server.js";
import type { Target } from "../target.js";

const receive = mcpServer(
  (fields, settle) => {
    queueMicrotask(() => settle(payloadFromFields(fields)));
    return () => {};
  },
  (line) => {
    if (line.indexOf("\n") !== line.length - 1 || JSON.parse(line).id === undefined)
      throw new Error("A reply is no frame.");
  },
);

export const target: Target = {
  isJson: true,
  seeds: [
    '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}\n{"jsonrpc":"2.0","id":"a","method":"tools/list"}\n',
    '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"a","arguments":{"hook_event_name":"PreToolUse","agent_id":"","tool_input":"{\\"command\\":\\"ls\\"}"}}}\n{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}\n',
  ],
  tokens: ["tools/call", "ping", "__proto__", "constructor", "toString", "null"],
  run: (loop) => loop((text) => text.split("\n").map(receive)),
};
