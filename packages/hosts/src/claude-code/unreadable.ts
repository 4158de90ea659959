import type { Reply } from "@nerviz/core/engine";
import { kindOf } from "./kind.js";
import { NOT_A_PAYLOAD, replyTo } from "./reply.js";

/** `limit` is given when the input was cut off there. */
export function replyToUnreadable(input: string, limit: string | undefined): Reply {
  const kind = kindOf(input);
  if (!input.startsWith("{") || limit === undefined) return NOT_A_PAYLOAD;
  const text = `Nerviz cannot judge this: it is larger than ${limit}.`;
  return kind.startsWith("PreToolUse")
    ? replyTo("PreToolUse", { ask: `${text} Split it into smaller calls.` })
    : replyTo(kind, { warning: text });
}
