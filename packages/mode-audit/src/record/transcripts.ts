import type { AgentTranscript, Transcript, TranscriptEntry } from "@nerviz/core";
import { addUsage, usageIn } from "../usage.js";
import { clean } from "./clean.js";
import { addEvent } from "./events.js";
import { fold } from "./fold.js";
import { countCall, countReply } from "./replies.js";
import { type Cursor, placeOf, type State } from "./state.js";

const MAX_CALLS = 32;

export interface Reading {
  /** When to stop, in milliseconds. The rest is left for the next time. */
  readonly until?: number;
  /** Sees each entry after it was counted. */
  readonly onEntry?: (entry: TranscriptEntry, agentId: string | undefined, at: number) => void;
}

/** Reads what is new in the session's transcript, and in each agent's. */
export function readTranscripts(state: State, main: Transcript, reading: Reading = {}): void {
  // What came before the first run's turn is nobody's.
  read(state, main, cursorOf(state, undefined, state.runs[0]?.offset ?? 0), reading);
  countHostRequests(state, main);
  const agents = main.agents();
  const known = new Map(state.cursors.map((cursor) => [cursor.agentId, cursor]));
  for (const agent of agents) {
    if (known.get(agent.id)?.offset === agent.size()) continue;
    if (!known.has(agent.id)) adopt(state, agent);
    const cursor = cursorOf(state, agent.id, 0);
    if (placeOf(state, agent.id, Date.now())) read(state, agent, cursor, reading);
    else Object.assign(cursor, { offset: agent.size(), replies: [], calls: [] });
  }
  for (const { id, callId } of agents) if (callId) fold(state, { type: "link", callId, started: id, at: 0 });
}

function read(state: State, transcript: Transcript, cursor: Cursor, { until, onEntry }: Reading): void {
  // A file that was written anew is read again. The replies' ids and times keep them from counting twice.
  if (transcript.size() < cursor.offset) cursor.offset = 0;
  for (const entry of transcript.entries(cursor.offset)) {
    if (until !== undefined && entry.next !== cursor.offset && Date.now() > until) return;
    cursor.offset = entry.next;
    const at = entry.at ?? (state.runs.at(-1)?.run.end ?? 0) + 1;
    count(state, cursor, entry, at);
    onEntry?.(entry, cursor.agentId, at);
  }
}

/** Failures are taken from here too, since hooks see only a few of the tools. */
function count(state: State, cursor: Cursor, entry: TranscriptEntry, at: number): void {
  const { agentId, calls } = cursor;
  if (entry.kind === "message") countReply(state, cursor, entry, at);
  if (entry.kind === "call" && !calls.some(([id]) => id === entry.id)) {
    if (calls.push([entry.id, entry.tool]) > MAX_CALLS) calls.shift();
    countCall(state, cursor, entry.tool, at);
  }
  if (entry.kind === "result" && entry.failed) {
    const subject = calls.find(([id]) => id === entry.callId)?.[1];
    addEvent(state, { kind: "failure", at, agentId, subject, text: clean(entry.text) }, entry.callId);
  }
  if (entry.kind === "api-failure")
    addEvent(state, { kind: "api-failure", at, agentId, text: clean(entry.text) });
}

/** They cost, but are no sign of work: the user may compact hours after the stop. */
function countHostRequests(state: State, main: Transcript): void {
  for (const entry of main.hostRequests(state.hostOffset)) {
    state.hostOffset = entry.next;
    const place = placeOf(state, undefined, entry.at ?? 0);
    if (place && entry.kind === "message")
      addUsage(place.step?.usage ?? place.live.run.mainThread, usageIn(entry));
  }
}

/** An agent whose start no hook saw is a node of the run in which it began, and opens none. */
function adopt(state: State, agent: AgentTranscript): void {
  if (placeOf(state, agent.id, 0)) return;
  for (const { at } of agent.entries()) {
    if (at === undefined) continue;
    fold(state, { type: "agent", name: clean(agent.type ?? "agent"), skipped: true, agentId: agent.id, at });
    fold(state, { type: "stop", agentId: agent.id, at });
    return;
  }
}

function cursorOf({ cursors }: State, agentId: string | undefined, offset: number): Cursor {
  const known = cursors.find((cursor) => cursor.agentId === agentId);
  const cursor = known ?? { agentId, offset, replies: [], calls: [] };
  if (!known) cursors.push(cursor);
  return cursor;
}
