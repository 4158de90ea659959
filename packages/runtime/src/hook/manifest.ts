import { existsSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Plan } from "@nerviz/core/engine";
import type { LauncherManifest } from "./protocol.js";

export const MANIFEST_VERSION = 1;

/** By path. A file that was looked for and not found has the empty stamp. */
export type Stamps = Record<string, string>;

export interface Manifest extends LauncherManifest {
  readonly version: number;
  readonly inputs: Stamps;
  /** The latest build that succeeded. */
  readonly build?: CachedBuild;
  /** Why the inputs as they stand do not build. Remembered, or every call would pay for a rebuild. */
  readonly failure?: { readonly message: string; readonly retryAt: number };
}

export interface CachedBuild {
  readonly configFile: string | undefined;
  readonly plan: Plan;
  readonly entry: string;
  readonly chunks: readonly string[];
}

/** What a bundle was made from. */
export interface Origin {
  /** The modes' files, in order. */
  readonly modes: readonly string[];
  readonly inputs: Stamps;
}

export function isUnchanged(inputs: Stamps, root: string): boolean {
  return Object.keys(inputs).every((name) => {
    const file = isAbsolute(name) ? name : `${root}/${name}`;
    // Most inputs are names that a config could have had, and this is the quicker question.
    return inputs[name] === "" ? !existsSync(file) : stampOf(file) === inputs[name];
  });
}

export function stampOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}
