import { isFile, namesIn, parseFields, readText, textOf } from "@nerviz/basics";
import type { AgentOrigin } from "@nerviz/core/engine";

/** Where the transcripts of a session's agents lie. */
export function agentsFolder(transcript: string): string {
  return `${transcript.replace(/\.jsonl$/, "")}/subagents`;
}

/** That folder, and one below it for each workflow. */
export function agentFolders(transcript: string): string[] {
  const folder = agentsFolder(transcript);
  return [folder, ...namesIn(`${folder}/workflows`).map((name) => `${folder}/workflows/${name}`)];
}

/** `ending` is that of the transcript, or of the notes beside it. */
export function agentFile(transcript: string, agentId: string, ending: "jsonl" | "meta.json"): string {
  const files = agentFolders(transcript).map((folder) => `${folder}/agent-${agentId}.${ending}`);
  return files.find(isFile) ?? (files[0] as string);
}

/** No payload says so. The client notes it after the start event, and before the agent's first call. */
export function originOf(agentId: string, transcript: string | undefined): AgentOrigin | undefined {
  const meta = transcript && parseFields(readText(agentFile(transcript, agentId, "meta.json")));
  if (!meta) return undefined;
  const callId = textOf(meta.toolUseId);
  if (callId) return { callId };
  return meta.inWorkflowRun === true ? "workflow" : "fork";
}
