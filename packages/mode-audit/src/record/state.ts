// What a session's facts and transcripts add up to, as far as they have been read.
import type { Details, Run, Step } from "../run.js";
import type { ModelUsage } from "../usage.js";
import type { TurnMark } from "./facts.js";

export interface State {
  readonly session: string;
  factsOffset: number;
  turn: TurnMark & { prompt?: string };
  /** Oldest first. A closed run stays for a while, since its agents may work on and the host writes late. */
  runs: LiveRun[];
  calls: AgentCall[];
  readonly cursors: Cursor[];
  /** How far the host's own requests have been read. */
  hostOffset: number;
}

export interface LiveRun {
  run: Run;
  readonly details: Details;
  /** The size of the main transcript when its turn began. */
  readonly offset: number;
  /** Of its latest events. */
  keys: string[];
  askedAt?: number;
}

export interface AgentCall {
  readonly id: string;
  readonly name: string;
  readonly at: number;
  readonly by: string | undefined;
  started?: string;
}

/** How far one thread's transcript has been read. */
export interface Cursor {
  readonly agentId: string | undefined;
  offset: number;
  /** The latest replies, as they were counted. */
  readonly replies: Reply[];
  /** The latest calls. */
  readonly calls: [id: string, tool: string][];
}

export interface Reply {
  readonly id: string;
  readonly at: number;
  readonly isRework: boolean;
  readonly isAdvice?: boolean;
  usage: ModelUsage;
  readonly tools: string[];
}

export interface Place {
  readonly live: LiveRun;
  /** Absent for the main thread outside any skill. */
  readonly step: Step | undefined;
  /** Of that step, or else of the run's first. */
  readonly index: number;
}

export function emptyState(session: string): State {
  return {
    session,
    factsOffset: 0,
    turn: { start: 0, offset: 0 },
    runs: [],
    calls: [],
    cursors: [],
    hostOffset: 0,
  };
}

export function openRun({ runs }: State): LiveRun | undefined {
  return runs.find(({ run }) => run.closedAt === undefined);
}

/** An agent belongs to the run that started it, and the main thread to the latest skill of the run at that time. */
export function placeOf({ runs }: State, agentId: string | undefined, at: number): Place | undefined {
  if (agentId === undefined) {
    const live = runs.findLast(
      ({ run }) => run.start <= at && at < (run.closedAt ?? Number.POSITIVE_INFINITY),
    );
    return live && placeIn(live, ({ kind, isAside, start }) => kind === "skill" && !isAside && start <= at);
  }
  const places = runs
    .map((live) => placeIn(live, (step) => step.agentId === agentId))
    .filter(({ step }) => step);
  // A message to a finished agent starts it again, perhaps in a later run.
  return places.findLast(({ step }) => step && step.start <= at) ?? places[0];
}

export function touch({ live: { run }, step }: Place, at: number): void {
  run.end = Math.max(run.end, at);
  if (step) step.end = Math.max(step.end, at);
}

function placeIn(live: LiveRun, isIt: (step: Step) => boolean): Place {
  const index = live.run.steps.findLastIndex(isIt);
  return { live, step: live.run.steps[index], index: Math.max(0, index) };
}
