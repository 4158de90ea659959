// Read from git's files, as laid out in gitrepository-layout(5): starting git would double a call's cost.

import type { Platform } from "../ports/platform.js";
import { resolvePath } from "./resolve.js";

export interface Worktree {
  readonly top: string;
  /** The git folder that all worktrees of one repository share. */
  readonly repository: string;
}

/** Nothing unless the folder is the top of a working tree. */
export function worktreeAt(top: string, platform: Platform): Worktree | undefined {
  const dotGit = platform.realPath(`${top.replace(/\/$/, "")}/.git`);
  if (dotGit === undefined) return undefined;
  const pointer = /^gitdir: (.+)/.exec(platform.readText(dotGit) ?? "")?.[1];
  const gitFolder = resolvePath(pointer ?? dotGit, top, platform);
  const shared = pointer && platform.readText(`${gitFolder}/commondir`)?.trim();
  return { top, repository: shared ? resolvePath(shared, gitFolder, platform) : gitFolder };
}
