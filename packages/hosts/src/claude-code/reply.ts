import type { Decision, Reply } from "@nerviz/core/engine";

export const NOT_A_PAYLOAD: Reply = {
  exitCode: 1,
  stdout: "",
  stderr: "nerviz: expected a hook payload, one JSON object, on standard input.\n",
};

/** There is no `allow`: it would skip the user's own permission prompt. Passing is printing nothing. */
export function replyTo(event: unknown, { block, ask, note, warning }: Decision): Reply {
  // The JSON denial spares the model the hook's command line; exit 2 holds even if stdout is spoiled.
  const denial = event === "PreToolUse" ? block : undefined;
  const specific = {
    ...(ask && { permissionDecision: "ask", permissionDecisionReason: ask }),
    ...(denial && { permissionDecision: "deny", permissionDecisionReason: denial }),
    ...(note && { additionalContext: note }),
  };
  const output = {
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
    ...(warning && { systemMessage: warning }),
  };
  return {
    exitCode: block ? 2 : 0,
    stdout: Object.keys(output).length > 0 ? JSON.stringify(output) : "",
    stderr: block ?? "",
  };
}
