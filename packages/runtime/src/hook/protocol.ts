// The launcher and the resident are committed in users' repositories and outlive upgrades. This file is all that they
// know of the cache, so everything here must stay as it is; the rest of the cache's format is free to change.
import type { Reply } from "@nerviz/core/engine";
export const CACHE_FOLDER = ".nerviz/cache";
export const MANIFEST_FILE = "manifest.json";

export interface LauncherManifest {
  /** The source of a CommonJS module that exports `open`. */
  readonly loader: string;
  /** The script that rebuilds the cache, for a project that has no `nerviz` of its own. */
  readonly refresher: string;
}

export interface Launcher {
  readonly root: string;
  readonly require: NodeJS.Require;
  /** Returns what went wrong, if anything did. */
  rebuild(): string | undefined;
}

export interface OpenCache {
  isCurrent(): boolean;
  /** Replies and ends the process. Throws when there is no plan to run. */
  run(input: string, rebuildProblem?: string): Promise<void>;
  /** In a thread of the resident: answers its jobs. Throws in the same case. */
  reside(rebuildProblem?: string): Promise<void>;
}

/** The launcher's first argument in a thread of the resident. */
export const THREAD_FLAG = "--thread";

/** One event, from the resident to a thread. */
export interface Job {
  readonly input: string;
  /** Those that a process would have been given. */
  readonly args: readonly string[];
  readonly arrivedAt: number;
  /** The thread read the rules after the event had arrived, so they are as current as they can be. */
  readonly isFresh: boolean;
}

export type ThreadMessage =
  | { readonly kind: "ready" }
  /** Its rules are out of date, and it has not touched the job. */
  | { readonly kind: "stale" }
  | { readonly kind: "program"; readonly pid: number; readonly isRunning: boolean }
  /** `isSpent` when a mode has left something running, which only the thread's end stops. */
  | { readonly kind: "reply"; readonly reply: Reply; readonly isSpent: boolean };

export type Open = (manifest: never, launcher: Launcher) => OpenCache;
