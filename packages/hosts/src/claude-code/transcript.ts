import { join } from "node:path";
import { byteSizeOf, decodeText, linesFrom, namesIn, parseFields, readText, textOf } from "@nerviz/basics";
import type { AgentTranscript, Transcript, TranscriptEntry } from "@nerviz/core";
import { agentFile, agentFolders, agentsFolder } from "./agent-origin.js";
import { OWN_REQUESTS_FILE, ownRequestsIn } from "./own-requests.js";
import { contentsOf, ROW_TYPES, timeOf } from "./transcript-rows.js";

const AGENT_FILE = /^agent-(.+)\.jsonl$/;

/** The main thread's transcript, or that of one of its agents. */
export function openTranscript(file: string, agentId?: string): Transcript {
  if (agentId !== undefined) return openTranscript(agentFile(file, agentId, "jsonl"));
  return {
    size: () => byteSizeOf(file),
    entries: (from = 0) => entriesOf(file, from),
    agents: () => agentFolders(file).flatMap(agentsIn),
    hostRequests: (from = 0) => ownRequestsIn(join(agentsFolder(file), OWN_REQUESTS_FILE), from),
  };
}

function agentsIn(folder: string): AgentTranscript[] {
  const ids = namesIn(folder).flatMap((name) => AGENT_FILE.exec(name)?.[1] ?? []);
  return ids.map((id) => {
    const meta = parseFields(readText(join(folder, `agent-${id}.meta.json`)));
    return {
      ...openTranscript(join(folder, `agent-${id}.jsonl`)),
      id,
      type: textOf(meta?.agentType),
      callId: textOf(meta?.toolUseId),
    };
  });
}

function* entriesOf(file: string, from: number): Generator<TranscriptEntry> {
  for (const { bytes, next, isEnded } of linesFrom(file, from)) {
    // Most rows are the client's own bookkeeping, and searching is far cheaper than parsing.
    const mayMatter = ROW_TYPES.some((type) => bytes.includes(`"${type}"`));
    const row = mayMatter ? parseFields(decodeText(bytes)) : undefined;
    if (!row && !isEnded) return;
    const at = timeOf(row);
    const contents = row ? contentsOf(row) : [];
    if (contents.length === 0) yield { kind: "other", at, next };
    for (const content of contents) yield Object.assign(content, { at, next });
  }
}
