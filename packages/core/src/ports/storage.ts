import type { Log, Outcome, Store } from "../contract/context.js";
import type { HostEvent } from "./host-event.js";
import type { State, StateRecord } from "./state.js";

/** Where state is kept between events. */
export interface Storage {
  /** The work folder, absolute. */
  readonly folder: string;
  journalOf(session: string): Journal;
  /** A mode's own folder, made on first use. */
  workFolder(mode: string): string;
  logOf(mode: string, name: string): Log;
}

/** One session's state. */
export interface Journal {
  /** For the files of the session that others keep. */
  readonly folder: string;
  readonly state: State;
  /** Why the latest record was not saved. It still counts for this event. */
  readonly saveError: unknown;
  /** Call it before writing to `folder`. */
  prepare(): void;
  record(record: StateRecord): void;
  storeOf(mode: string, onDamage: (key: string) => void): Store;
  /** Notes a refused call, so that a person can allow it by its code. */
  offer(code: string, call: string): void;
  /** True once for a code that a person has allowed. */
  useGrant(code: string): boolean;
  log(entry: LogEntry): void;
  /** Gives the file in which it is kept. */
  saveMessage(text: string): string;
}

/** Among the modes' folders. No mode can have this name. */
export const TALLY = { folder: "(rules)", events: "events", allowed: "allowed" } as const;

/** The start of the id of a session that only tests the hook. No rule is counted for it. */
export const PROBE_SESSION = "doctor-";

export interface LogEntry extends Outcome {
  readonly at: number;
  readonly event: HostEvent["kind"];
  /** The call, or the skill that a prompt typed. */
  readonly subject?: string;
  readonly actor?: string;
}
