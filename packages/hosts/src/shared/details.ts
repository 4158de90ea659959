// The events that every host sends in much the same words.
import { textOf } from "@nerviz/basics";
import type { Detail } from "@nerviz/core/engine";

export function stopOf(kind: "stop" | "agentStop", answer: unknown, wasHeld: unknown): Detail {
  return { kind, answer: textOf(answer) ?? "", wasHeld: wasHeld === true, running: [] };
}

export function promptOf(text: string, typed: readonly string[] = []): Detail[] {
  const skill = typed[0] ?? /^\s*\/([^\s/]+)(?:\s|$)/.exec(text)?.[1];
  return [
    { kind: "prompt", text, skill },
    ...typed.map((name): Detail => ({ kind: "skillTyped", skill: name })),
  ];
}

export function startOf(source: unknown): Detail {
  const reason = (["resume", "clear", "compact"] as const).find((each) => each === source);
  return { kind: "sessionStart", reason: reason ?? "startup" };
}

export function endOf(reason: unknown): Detail {
  return { kind: "sessionEnd", reason: textOf(reason) ?? "other" };
}
