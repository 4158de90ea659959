// The launcher is committed in users' repositories and outlives upgrades. This file is all that it knows
// of the cache, so everything here must stay as it is; the rest of the cache's format is free to change.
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
}

export type Open = (manifest: never, launcher: Launcher) => OpenCache;
