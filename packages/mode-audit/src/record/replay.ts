import type { ProjectContext, TranscriptEntry } from "@nerviz/core";
import { clean } from "./clean.js";
import type { FactContent } from "./facts.js";
import type { LiveRun } from "./state.js";

/** Tells from a transcript's entries what the hooks would have noted. */
export function factReader(
  { details }: LiveRun,
  { locate }: ProjectContext,
): (entry: TranscriptEntry, agentId?: string) => FactContent[] {
  const pending = new Map<string, (result: string) => FactContent>();
  return (entry, agentId) => {
    if (entry.kind === "compaction") return [{ type: "event", event: { kind: "compaction", text: "" } }];
    if (entry.kind === "prompt" && agentId === undefined) {
      const text = clean(entry.text);
      const isFirst = details.prompt === undefined;
      details.prompt ??= text;
      return [
        ...(isFirst ? [] : [{ type: "event", event: { kind: "prompt", text } } as const]),
        ...(entry.skill
          ? [{ type: "skill", callId: "", name: clean(entry.skill), skipped: false } as const]
          : []),
      ];
    }
    if (entry.kind === "result") {
      const outcome = pending.get(entry.callId);
      pending.delete(entry.callId);
      return outcome && !entry.failed ? [outcome(entry.text)] : [];
    }
    if (entry.kind !== "call") return [];
    const { id: callId, action } = entry;
    switch (action?.kind) {
      case "agent":
        return [{ type: "agent-call", callId, name: action.name }];
      case "skill":
        pending.set(callId, () => ({ type: "skill", callId, name: clean(action.name), skipped: false }));
        return [];
      case "write":
      case "patch": {
        const files = action.kind === "patch" ? action.files : [action];
        pending.set(callId, () => ({ type: "files", paths: files.map(({ file }) => locate(file).path) }));
        return [];
      }
      case "question":
        pending.set(callId, (text) => ({ type: "event", event: { kind: "answer", text: clean(text) } }));
        return [{ type: "event", event: { kind: "question", text: clean(action.text) } }];
      default:
        return [];
    }
  };
}
