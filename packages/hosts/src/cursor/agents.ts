// A subagent's calls come under a new conversation, and nothing names its type or its parent. Only order links them:
// a conversation that nobody knows belongs to the agent that has waited longest for one.
import { join } from "node:path";
import { type Fields, textOf } from "@nerviz/basics";
import { readRecord, saveRecord } from "@nerviz/basics/records";
import type { Place } from "@nerviz/core/engine";

interface Lineage {
  readonly session: string;
  readonly agent?: { readonly id: string; readonly type: string };
}

/** A main thread has no type. An agent has no id until its first call. */
interface Thread {
  readonly session: string;
  readonly type?: string;
  readonly startId?: unknown;
  readonly at: number;
  id?: string;
  hasStopped?: boolean;
}

const FIRST_CALL_MS = 300_000;
const MAX_THREADS = 200;

/** Asking twice about one payload gives the same. */
export function lineageOf(payload: Fields, { storage }: Place): Lineage | undefined {
  const [id, event] = [textOf(payload.conversation_id), String(payload.hook_event_name)];
  if (!id) return undefined;
  const file = join(storage.workFolder("(cursor)"), "threads.json");
  const threads = readRecord<{ threads: Thread[] }>(file)?.threads ?? [];
  const [before, at] = [JSON.stringify(threads), Date.now()];

  const isWaiting = (each: Thread): boolean => !each.id && !each.hasStopped && at - each.at < FIRST_CALL_MS;
  const known =
    threads.find((each) => each.id === id) ?? (event === "preToolUse" ? threads.find(isWaiting) : undefined);
  const own = Object.assign(known ?? { session: id, at }, { id });
  if (!known) threads.push(own);

  const { subagent_type: type, subagent_id: startId } = payload;
  if (event === "subagentStart" && !threads.some((each) => each.type && each.startId === startId))
    threads.push({ session: own.session, type: String(type), startId, at });
  const stopping =
    event === "subagentStop"
      ? threads.findLast((each) => each.session === own.session && each.type === type)
      : undefined;
  if (stopping) Object.assign(stopping, { hasStopped: true, id: stopping.id ?? String(stopping.startId) });
  if (JSON.stringify(threads) !== before) saveRecord(file, { threads: threads.slice(-MAX_THREADS) });

  const actor: Thread = stopping ?? own;
  return {
    session: actor.session,
    agent: actor.type && actor.id ? { id: actor.id, type: actor.type } : undefined,
  };
}
