// No payload names a subagent. But a call is in its caller's transcript before its hook runs.
import { CLOCK_TICK_MS, digestOf, fieldsOf, objectsIn, statsOf, textOf } from "@nerviz/basics";
import type { ToolCall } from "@nerviz/core/engine";
import { madeUpId } from "../shared/calls.js";
import type { Notes } from "../shared/notes.js";
import { joinedText, rowsWith } from "../shared/rows.js";
import { fromGemini } from "./tools.js";
import { agentChats, FINISHED } from "./transcript.js";

type Agent = { readonly id: string; readonly type: string };

/** A task is kept as a digest, since it may quote a secret. */
interface Delegation {
  readonly type: string;
  readonly digest: string;
  readonly length: number;
  readonly at: number;
}

export function noteDelegation({ action, input }: ToolCall, notes: Notes): void {
  if (action?.kind !== "agent") return;
  const task = (textOf(input.prompt) ?? "").trim();
  const at = Date.now() - CLOCK_TICK_MS;
  notes.add("delegations", {
    type: action.name,
    digest: digestOf(task),
    length: task.length,
    at,
  } satisfies Delegation);
}

/** Nothing for a call of the main thread. */
export function callerOf(
  { id: callId }: ToolCall,
  transcript: string,
  session: string,
  notes: Notes,
): Agent | undefined {
  const delegations = notes.list<Delegation>("delegations");
  const since = delegations[0]?.at;
  if (since === undefined) return undefined;
  const chat = agentChats(transcript, session).find(
    ({ file }) => (statsOf(file)?.mtimeMs ?? 0) >= since && openCallsIn(file).includes(callId),
  );
  if (!chat) return undefined;
  const [first] = rowsWith('"user"', chat.file);
  const opening = joinedText(first?.content).trim();
  const given = delegations.findLast(({ digest, length }) => digestOf(opening.slice(-length)) === digest);
  return { id: chat.id, type: (given ?? (delegations.at(-1) as Delegation)).type };
}

function openCallsIn(file: string): string[] {
  return objectsIn([...rowsWith('"toolCalls"', file)].at(-1)?.toolCalls)
    .filter(({ status }) => !FINISHED.includes(String(status)))
    .map(({ name, args }) => madeUpId(fromGemini(String(name), fieldsOf(args))));
}
