// What each hook notes, and when it flushes.
import { sep } from "node:path";
import type * as Core from "@nerviz/core";
import type { Options } from "../options.js";
import type { EventKind, RunEvent } from "../run.js";
import { clean } from "./clean.js";
import { commitsBy } from "./commits.js";
import { recordFact, type TurnMark } from "./facts.js";
import { SessionLog } from "./session-log.js";
import { retireOldSessions } from "./upkeep.js";

type Context = Core.Context<Options>;
type EventText = Pick<RunEvent, "text" | "subject" | "mode" | "rule">;

/** The client allows 1.5 s. What is left unread then is read by the next command. */
const END_READING_MS = 600;
const AT_A_CALL = { block: "refusal", ask: "ask", warn: "warning" } as const;

export async function prompt({ text }: Core.PromptEvent, context: Context): Promise<void> {
  const { agent, territories } = context.actor;
  // An agent that runs as the main thread has its territory with no phase open.
  const keepsPhase = territories.some(({ sticky }) => sticky || !agent);
  recordFact({ type: "prompt", turn: await markOf(context), text: clean(text), keepsPhase }, context);
  const log = logOf(context);
  await log.flush();
  if (log.isNew) await retireOldSessions(context);
}

export async function call({ kind, name, callId }: Core.CallEvent, context: Context): Promise<void> {
  if (context.outcome?.verdict === "block") return;
  if (kind === "agent") return recordFact({ type: "agent-call", callId, name: clean(name) }, context);
  recordFact(
    { type: "skill", callId, name: clean(name), skipped: isSkipped("skills", name, context) },
    context,
  );
  await logOf(context).flushIfOpened();
}

export function returned(event: Core.ReturnEvent & Core.Finished, context: Context): void {
  if (event.agentId) recordFact({ type: "link", callId: event.callId, started: event.agentId }, context);
  if (event.failed) noteFailure(event.name, event, context);
}

export async function agentStart({ agent }: Core.AgentStartEvent, context: Context): Promise<void> {
  recordFact(
    { type: "agent", name: clean(agent.type), skipped: isSkipped("agents", agent.type, context) },
    context,
  );
  await logOf(context).flushIfOpened();
}

export async function finished(event: Core.WritesEvent & Core.Finished, context: Context): Promise<void> {
  const { shell, writes, failed } = event;
  if (failed) noteFailure(shell?.command ?? writes[0]?.path ?? "", event, context);
  for (const { hash, title } of shell ? await commitsBy(shell, context) : [])
    noteEvent("commit", { subject: hash, text: title }, context, hash);
}

export function objection({ callId, subject }: Core.ObjectionEvent, context: Context): void {
  for (const { mode, verdicts } of context.outcome?.results ?? []) {
    for (const { kind, rule, text } of verdicts) {
      if (kind !== "note")
        noteEvent(
          AT_A_CALL[kind],
          { mode, rule, subject, text },
          context,
          kind === "block" ? callId : undefined,
        );
    }
  }
}

export async function notice({ kind, detail }: Core.NoticeEvent, context: Context): Promise<void> {
  if (kind === "skill-typed") {
    const skipped = isSkipped("skills", detail, context);
    recordFact({ type: "typed", turn: await markOf(context), name: clean(detail), skipped }, context);
    return logOf(context).flush();
  }
  noteEvent(kind, { text: detail }, context);
  // No stop follows it.
  if (kind === "api-failure") await logOf(context).flush();
}

export async function stop(context: Context): Promise<void> {
  const log = logOf(context);
  if (!log.hasRuns) return;
  const gates = (context.outcome?.results ?? []).filter(({ mode }) => mode !== "core");
  for (const { mode, verdicts } of gates) {
    for (const { kind, rule, text } of verdicts)
      noteEvent(kind === "block" ? "gate-held" : "warning", { mode, rule, text }, context);
  }
  const passed = gates.flatMap(({ mode, verdicts }) => (verdicts.length === 0 ? mode : []));
  if (passed.length > 0) noteEvent("gate-passed", { text: passed.join(", ") }, context);
  // What scripts changed. The files that calls named are noted already.
  const changes = log.isAtWork ? await context.changes() : [];
  if (changes.length > 0) recordFact({ type: "files", paths: changes.map(({ path }) => path) }, context);
  if (context.outcome?.verdict !== "block") recordFact({ type: "stop" }, context);
  // An agent's end wakes the main thread, whose stop follows.
  if (context.actor.agent?.id === undefined) await log.flush();
}

export async function sessionEnd(context: Context): Promise<void> {
  const log = logOf(context);
  if (!log.hasRuns) return;
  recordFact({ type: "end" }, context);
  await log.flush(END_READING_MS);
}

function logOf(context: Context): SessionLog {
  return new SessionLog(context, context.session.id, context.session.transcriptFile);
}

async function markOf(context: Context): Promise<TurnMark> {
  const { turn, transcriptFile } = context.session;
  return { start: turn, transcript: transcriptFile, offset: (await context.transcript()).size() };
}

function noteFailure(subject: string, { error = "", callId }: Core.Finished, context: Context): void {
  noteEvent("failure", { subject, text: error }, context, callId);
}

function noteEvent(
  kind: EventKind,
  { mode, rule, subject, text }: EventText,
  context: Context,
  key?: string,
): void {
  // Reports get shared, and where the project lies is nobody's business.
  const stored = (words: string): string => clean(words.replaceAll(context.root + sep, ""));
  recordFact(
    {
      type: "event",
      event: { kind, mode, rule, subject: subject && stored(subject), text: stored(text) },
      key,
    },
    context,
  );
}

/** By its own name or class. `actor.is` would also skip whatever a skipped skill is followed by. */
function isSkipped(list: "skills" | "agents", name: string, { options, classes }: Context): boolean {
  const spellings = [name, name.slice(name.indexOf(":") + 1)].map((each) => each.toLowerCase());
  const members = classes.flatMap((each) => (options.skip.includes(each.name) ? each[list] : []));
  return [...options.skip, ...members].some((each) => spellings.includes(each.toLowerCase()));
}
