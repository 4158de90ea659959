import type { Change } from "../contract/changes.js";
import type { FileFilter, ProjectContext } from "../contract/context.js";
import type { CommitFile, ReadEvent, ShellEvent, WriteEvent } from "../contract/events.js";
import type { HostEvent, ToolCall, ToolResult } from "./host-event.js";
import type { Journal } from "./storage.js";

/** What has changed, and who changed it. */
export interface Changes {
  /** Starts to follow one event. */
  follow(event: HostEvent, journal: Journal): ChangeTracker;
  /** What the commit at this index of a command's programs would hold. */
  inCommit(shell: ShellEvent, index: number): Promise<CommitFile[]>;
  /** The project's files. The filter's paths start at `cwd`. */
  files(filter: FileFilter, cwd: string, run: ProjectContext["run"]): Promise<string[]>;
}

export interface ChangeTracker {
  /** Why changes may have been missed. */
  readonly failures: readonly unknown[];
  beginTurn(): Promise<void>;
  /** For a call that no mode has blocked. */
  beginCall(call: ToolCall, effects: Effects): Promise<void>;
  /** Gives the call as it was seen at its start. */
  endCall(call: ToolCall, result: ToolResult): Promise<BegunCall | undefined>;
  /** What a fix did to the call's files, as a formatter does, is part of that call's work. */
  extendCall(): Promise<void>;
  /** The command of this call has been running until now. */
  endBackgroundCall(id: string): Promise<void>;
  /** Every gate but those that hold is done with the changes that this stop covers. */
  endWork(holding: readonly string[]): Promise<void>;
  owedTo(mode: string, onlyUnnamed: boolean): Promise<Change[]>;
}

export interface BegunCall {
  readonly cwd: string;
  readonly writes?: readonly Pick<WriteEvent, "absolutePath" | "kind" | "names" | "step">[];
}

/** What a call does to files, whichever tool it goes through. */
export interface Effects {
  readonly writes: readonly WriteEvent[];
  readonly reads: readonly ReadEvent[];
  readonly shell?: ShellEvent;
  /** Why a command could not be analysed to its end. */
  readonly problem?: string;
  /** The shell itself would refuse it. */
  readonly isMalformed?: boolean;
}
