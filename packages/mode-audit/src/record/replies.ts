// Counts the model's replies: each once, at its last row, where its first row was written.

import type { TranscriptEntry } from "@nerviz/core";
import type { Details, RunEvent } from "../run.js";
import { addUsage, type ModelUsage, sizeOf, usageIn } from "../usage.js";
import { type Cursor, type Place, placeOf, type Reply, type State, touch } from "./state.js";

/** The rows of a reply follow one another closely, so a few replies are enough to remember. */
const MAX_REPLIES = 32;
const MAX_TURNS = 8;
const MAX_POINTS = 160;

export function countReply(
  state: State,
  cursor: Cursor,
  message: TranscriptEntry & { kind: "message" },
  at: number,
): void {
  const [{ id, isAdvice }, usage] = [message, usageIn(message)];
  const { replies, agentId } = cursor;
  const known = replies.findLast((each) => each.id === id);
  // The client writes old rows again at times, with their old time.
  if (!known && replies.length === MAX_REPLIES && at < (replies[0]?.at ?? 0)) return;
  const place = placeOfReply(state, cursor, known?.at ?? at);
  const isRework = (): boolean =>
    place !== undefined && answersSetback(place.live.details.events, cursor, at);
  const reply = known ?? { id, at, usage, isAdvice, isRework: isRework(), tools: [] };
  if (!known && replies.push(reply) > MAX_REPLIES) replies.shift();
  if (!place) return;

  const { run, details } = place.live;
  for (const total of [place.step?.usage ?? run.mainThread, ...(reply.isRework ? [run.rework] : [])]) {
    addUsage(total, usage);
    if (known) addUsage(total, known.usage, -1);
  }
  reply.usage = usage;
  touch(place, at);
  rank(reply, place);
  if (!known && !isAdvice && agentId === undefined) addPoint(details, at, sizeOf(usage) - usage.output);
}

export function countCall(state: State, cursor: Cursor, tool: string, at: number): void {
  const place = placeOfReply(state, cursor, at);
  if (!place) return;
  const { tools } = place.live.details;
  const counted = tools.find(([name]) => name === tool);
  if (counted) counted[1]++;
  else tools.push([tool, 1]);
  const reply = cursor.replies.findLast(({ isAdvice }) => !isAdvice);
  if (!reply || reply.tools.includes(tool)) return;
  reply.tools.push(tool);
  const turn = place.live.details.turns.find(({ id }) => id === reply.id);
  if (turn) Object.assign(turn, { tools: [...reply.tools] });
}

/** A reply of the very millisecond in which a step began cannot be an answer to it. */
function placeOfReply(state: State, { agentId }: Cursor, at: number): Place | undefined {
  return placeOf(state, agentId, at - 1);
}

/** The reply right after a refusal or a failure, and every reply between a held stop and the next stop. */
function answersSetback(events: readonly RunEvent[], { agentId, replies }: Cursor, at: number): boolean {
  const own = events.filter((event) => event.agentId === agentId && event.at <= at);
  const since = replies.findLast(({ isAdvice }) => !isAdvice)?.at ?? 0;
  if (own.some(({ kind, at }) => (kind === "refusal" || kind === "failure") && at >= since)) return true;
  return own.findLast(({ kind }) => kind.startsWith("gate-") || kind === "prompt")?.kind === "gate-held";
}

function rank({ id, at, usage, tools }: Reply, { live: { details }, index }: Place): void {
  const turn = { id, at, step: index, usage: [usage], tools: [...tools] };
  details.turns = [...details.turns.filter((each) => each.id !== id), turn]
    .sort((a, b) => weightOf(b.usage) - weightOf(a.usage))
    .slice(0, MAX_TURNS);
}

/** No price is known while recording, but the kinds of token stand in much the same ratio for every model. */
function weightOf([usage]: readonly ModelUsage[]): number {
  if (!usage) return 0;
  return (
    usage.input + 5 * usage.output + usage.cacheRead / 10 + 1.25 * usage.cacheWrite5m + 2 * usage.cacheWrite1h
  );
}

/** A long run keeps the highest point of each stretch of time, and so its peak. */
function addPoint(details: Details, at: number, tokens: number): void {
  if (details.context.push([at, tokens]) <= MAX_POINTS) return;
  const start = details.context[0]?.[0] ?? at;
  const stretch = Math.max(1, at - start) / (MAX_POINTS / 2);
  const highest = new Map<number, [number, number]>();
  for (const point of details.context) {
    const index = Math.min(Math.max(0, Math.floor((point[0] - start) / stretch)), MAX_POINTS / 2);
    if (point[1] > (highest.get(index)?.[1] ?? -1)) highest.set(index, point);
  }
  details.context = [...highest.values()];
}
