import { join } from "node:path";
import { byteSizeOf, namesIn, parseFields, readText, textOf } from "@nerviz/basics";
import type { AgentTranscript, Transcript } from "@nerviz/core";
import { entriesIn } from "../shared/rows.js";
import { agentFile, agentFolders, agentsFolder } from "./agent-origin.js";
import { OWN_REQUESTS_FILE, ownRequestsIn } from "./own-requests.js";
import { contentsOf, ROW_TYPES } from "./transcript-rows.js";

const AGENT_FILE = /^agent-(.+)\.jsonl$/;

/** The main thread's transcript, or that of one of its agents. */
export function openClaudeTranscript(file: string, agentId?: string): Transcript {
  if (agentId !== undefined) return openClaudeTranscript(agentFile(file, agentId, "jsonl"));
  return {
    size: () => byteSizeOf(file),
    entries: (from = 0) => entriesIn(file, from, ROW_TYPES, contentsOf),
    agents: () => agentFolders(file).flatMap(agentsIn),
    hostRequests: (from = 0) => ownRequestsIn(join(agentsFolder(file), OWN_REQUESTS_FILE), from),
  };
}

function agentsIn(folder: string): AgentTranscript[] {
  const ids = namesIn(folder).flatMap((name) => AGENT_FILE.exec(name)?.[1] ?? []);
  return ids.map((id) => {
    const meta = parseFields(readText(join(folder, `agent-${id}.meta.json`)));
    return {
      ...openClaudeTranscript(join(folder, `agent-${id}.jsonl`)),
      id,
      type: textOf(meta?.agentType),
      callId: textOf(meta?.toolUseId),
    };
  });
}
