import type { RunOptions, RunResult } from "../contract/context.js";
import type { Mode } from "../contract/mode.js";
import type { Changes } from "./changes.js";
import type { Host } from "./host.js";
import type { Plan } from "./plan.js";
import type { Platform } from "./platform.js";
import type { Storage } from "./storage.js";

/** All that `judge` is handed. Core reaches the world through nothing else. */
export interface Engine {
  readonly root: string;
  readonly plan: Plan;
  readonly host: Host;
  readonly platform: Platform;
  readonly storage: Storage;
  readonly changes: Changes;
  now(): number;
  run(argv: readonly string[], launch: Launch): Promise<RunResult>;
  /** Called only for the modes that have a hook for the event. */
  loadMode(name: string): Promise<Mode>;
  /** The event is made up, to see its verdict. */
  readonly dryRun?: boolean;
  /** When the host sent the event, if that was noticeably before now. */
  readonly startedAt?: number;
  /** Thrown by a mode outside any hook, such as in a timer. No one mode can be blamed for them. */
  readonly strayErrors?: readonly unknown[];
}

export interface Launch extends RunOptions {
  readonly root: string;
  /** Holds a way to end the program for as long as it runs. */
  readonly running: Set<() => void>;
}

/** Thrown by a `run` that starts no program. It ends the mode's hook, and is no failure. */
export class NotStarted extends Error {}
