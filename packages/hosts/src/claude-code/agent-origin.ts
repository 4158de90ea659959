import { parseFields, readText, textOf } from "@nerviz/basics";

/** Where the transcripts of a session's agents lie. */
export function agentsFolder(transcript: string): string {
  return `${transcript.replace(/\.jsonl$/, "")}/subagents`;
}

/**
 * The call that started an agent, or `fork` for a forked skill's. No payload says so; the client notes it
 * beside the agent's transcript, after the start event and before the agent's first call.
 */
export function originOf(
  agentId: string,
  transcript: string | undefined,
): { callId: string } | "fork" | undefined {
  if (!transcript) return undefined;
  const meta = parseFields(readText(`${agentsFolder(transcript)}/agent-${agentId}.meta.json`));
  if (!meta) return undefined;
  const callId = textOf(meta.toolUseId);
  return callId ? { callId } : "fork";
}
