// Hooks run at once and may be killed, so each only appends what it saw. A flush turns the facts into runs.
import { isAbsolute } from "node:path";
import type { Context, ProjectContext, WriteEvent } from "@nerviz/core";
import type { RunEvent } from "../run.js";

export type Fact = FactContent & { readonly at: number; readonly agentId?: string };

/** `offset` is the transcript's size when the turn began. */
export interface TurnMark {
  readonly start: number;
  readonly transcript?: string;
  readonly offset: number;
}

export type FactContent =
  | { readonly type: "prompt"; readonly turn: TurnMark; readonly text: string; readonly keepsPhase: boolean }
  | { readonly type: "typed"; readonly turn: TurnMark; readonly name: string; readonly skipped: boolean }
  | { readonly type: "skill"; readonly callId: string; readonly name: string; readonly skipped: boolean }
  | { readonly type: "agent-call"; readonly callId: string; readonly name: string }
  | { readonly type: "agent"; readonly name: string; readonly skipped: boolean }
  | { readonly type: "link"; readonly callId: string; readonly started: string }
  | { readonly type: "files"; readonly paths: readonly string[] }
  /** An event with the `key` of an earlier one is the same, seen twice. */
  | { readonly type: "event"; readonly event: Omit<RunEvent, "at" | "step">; readonly key?: string }
  | { readonly type: "stop" }
  | { readonly type: "end" };

export function sessionFile(context: ProjectContext, session: string, ending: "jsonl" | "json"): string {
  return `${context.workFolder()}/${encodeURIComponent(session)}.${ending}`;
}

/** Whatever text the fact holds is masked already. */
export function recordFact(content: FactContent, context: Context): void {
  context.log(context.session.id).append({ at: context.now(), agentId: context.actor.agent?.id, ...content });
}

export function noteWrites(writes: readonly WriteEvent[], context: Context): void {
  const files = writes.filter(
    ({ kind, path }) => (kind === "write" || kind === "delete") && !isAbsolute(path),
  );
  if (files.length > 0) recordFact({ type: "files", paths: files.map(({ path }) => path) }, context);
}
