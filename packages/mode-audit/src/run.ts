// What is stored. Times are in milliseconds. Cost is not stored: it is worked out when a run is read.
import type { Usage } from "./usage.js";

/** A line of the ledger. */
export interface Run {
  /** It also names the run's files. */
  readonly id: string;
  /** A run gets a new line whenever it has grown, and the highest revision counts. */
  revision: number;
  readonly session: string;
  /** `prompt` is a turn in which no skill or agent opened a run. */
  readonly origin: "user" | "model" | "prompt" | "genesis" | "import";
  readonly start: number;
  /** Its latest activity, and not the prompt that closed it. */
  end: number;
  closedAt?: number;
  /** For the user's answers. */
  waited: number;
  /** What opened the run, and then its nodes. */
  readonly steps: [Step, ...Step[]];
  /** What the main thread spent outside any skill, in a run that the model opened. */
  readonly mainThread: Usage;
  /** The part of all this that answered a refusal, a failure or a gate. */
  readonly rework: Usage;
  readonly counts: Partial<Record<EventKind | "file", number>>;
  readonly imported?: Imported;
}

export interface Step {
  readonly name: string;
  readonly kind: "skill" | "agent" | "prompt";
  /** An index into the run's steps. */
  parent?: number;
  readonly start: number;
  end: number;
  /** Its own, without its nodes'. A skill that an agent calls has none: the agent owns its transcript. */
  readonly usage: Usage;
  readonly imported?: Imported;
  readonly agentId?: string;
  isRunning?: boolean;
  readonly callId?: string;
  /** The skill is not what the main thread acts under: an agent called it, or it forked. */
  isAside?: boolean;
}

/** What the Java Nerviz knew. It never kept input and output apart, so its runs cannot be repriced. */
export interface Imported {
  /** Input, output and cache writes together. */
  readonly billable?: number;
  readonly cacheRead?: number;
  readonly cacheWrite?: number;
  readonly costUsd?: number;
  readonly models?: readonly string[];
}

/** The rest of a run. It has a file of its own, which keeps the ledger quick to read. */
export interface Details {
  prompt?: string;
  readonly files: string[];
  readonly events: RunEvent[];
  readonly tools: [tool: string, calls: number][];
  /** The size of the main thread's requests. */
  context: [at: number, tokens: number][];
  /** The largest requests. */
  turns: Turn[];
}

export interface Turn {
  readonly id: string;
  readonly at: number;
  readonly step: number;
  readonly usage: Usage;
  readonly tools: readonly string[];
}

export const EVENT_LABELS = {
  refusal: "Refused",
  ask: "Left to the user",
  warning: "Warning",
  "gate-held": "Stop held",
  "gate-passed": "Gates passed",
  failure: "Failed",
  "api-failure": "API failure",
  question: "Question",
  answer: "Answer",
  prompt: "Prompt",
  "permission-request": "Permission asked",
  "permission-denied": "Permission denied",
  compaction: "Compaction",
  commit: "Commit",
} as const;

export type EventKind = keyof typeof EVENT_LABELS;

export interface RunEvent {
  readonly kind: EventKind;
  readonly at: number;
  readonly step: number;
  readonly agentId?: string;
  readonly mode?: string;
  readonly rule?: string;
  /** The command, the path or the commit. */
  readonly subject?: string;
  readonly text: string;
}

export function newRun(first: Step, fields: Pick<Run, "id" | "session" | "origin" | "start">): Run {
  return {
    revision: 0,
    ...fields,
    end: first.end,
    waited: 0,
    steps: [first],
    mainThread: [],
    rework: [],
    counts: {},
  };
}

export function isPlain({ origin }: Run): boolean {
  return origin === "prompt";
}

export function noDetails(): Details {
  return { files: [], events: [], tools: [], context: [], turns: [] };
}

/** Sorts by time, and is a safe file name everywhere. `mark` keeps apart runs that start together. */
export function runId(start: number, name: string, mark: string): string {
  const time = new Date(start).toISOString().slice(0, 19).replaceAll(":", "-");
  return `${time}--${slugOf(name).slice(0, 60)}--${slugOf(mark)}`;
}

export function slugOf(text: string): string {
  return text.replace(/[^\w-]+/g, "_");
}
