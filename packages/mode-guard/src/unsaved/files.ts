// The files under some paths that no commit holds.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { entriesIn, foldersUpFrom, groupBy, isFolder, isWithin, linkStatsOf } from "@nerviz/basics";
import { Git, type StatusEntry, statusOf } from "@nerviz/git";
import type { GuardContext } from "../verdicts.js";
import { unpushedIn } from "./commits.js";
import { isOutput, liesInOutput, type Standing } from "./disposable.js";

const MAX_PATHSPECS = 200;
const MAX_WALKED = 5000;

export interface Uncommitted {
  readonly absolutePath: string;
  /** The top of its repository, if it lies in one. */
  readonly top: string | undefined;
  readonly state: "edited" | "untracked" | "ignored";
  /** Set when the index holds a version of its own, which would be lost too. */
  readonly stagedBlob?: string;
}

export interface UnsavedWork {
  readonly files: Uncommitted[];
  /** What is no file, in words: commits, a stash. */
  readonly others: string[];
}

export async function uncommittedUnder(
  paths: readonly string[],
  context: GuardContext,
): Promise<UnsavedWork> {
  const found: UnsavedWork = { files: [], others: [] };
  const topOf = (path: string): string | undefined =>
    foldersUpFrom(path).find((folder) => existsSync(`${folder}/.git`));
  const queue = [...groupBy(paths, topOf)];
  const budget = { entries: MAX_WALKED };
  const walk = (path: string, top: string | undefined, state: Uncommitted["state"]): void => {
    if (!linkStatsOf(path)?.isDirectory()) found.files.push({ absolutePath: path, top, state });
    else if (existsSync(`${path}/.git`) && path !== top) queue.push([path, [path]]);
    else {
      for (const entry of entriesIn(path)) {
        const inner = `${path}/${entry.name}`;
        if (budget.entries-- > 0 && !(entry.isDirectory() && isOutput(inner, standingOf({ top, state }))))
          walk(inner, top, state);
      }
    }
  };

  for (const [top, targets] of queue) {
    const git = new Git(context.run, top ?? "/");
    const pathspecs =
      targets.length > MAX_PATHSPECS
        ? []
        : targets.map((path) => `:(literal)${posix.relative(top ?? "/", path) || "."}`);
    const status =
      top === undefined
        ? undefined
        : await statusOf(git, pathspecs, { ignored: "matching" }).catch(() => undefined);
    if (top === undefined || !status) {
      for (const path of targets) walk(path, undefined, "untracked");
      continue;
    }
    const wanted = new Set(targets);
    const isTarget = (path: string): boolean => foldersUpFrom(path).some((folder) => wanted.has(folder));
    const takesHistory = isTarget(`${top}/.git`) && isFolder(`${top}/.git`);
    if (takesHistory) found.others.push(...(await unpushedIn(git, context)));
    // The index outlives a file, unless the whole working tree goes.
    const entries = status.entries.filter((entry) => isTarget(`${top}/${entry.path}`));
    for (const entry of entries)
      found.files.push({ ...fileOf(entry, top), ...(!isTarget(top) && { stagedBlob: undefined }) });
    for (const { path, isIgnored } of status.folders) {
      const folder = `${top}/${path}`;
      const parts = isTarget(folder) ? [folder] : targets.filter((target) => isWithin(folder, target));
      const state = isIgnored ? "ignored" : "untracked";
      for (const part of liesInOutput(folder, top, state) ? [] : parts) walk(part, top, state);
    }
  }
  return found;
}

export function standingOf({ top, state }: Pick<Uncommitted, "top" | "state">): Standing {
  if (top === undefined) return "in no repository";
  return state === "ignored" ? state : "untracked";
}

export function fileOf(
  { path, worktree, isIgnored, isStaged, indexBlob }: StatusEntry,
  top: string,
): Uncommitted {
  const state = worktree === "untracked" ? (isIgnored ? "ignored" : "untracked") : "edited";
  return {
    absolutePath: `${top}/${path}`,
    top,
    state,
    stagedBlob: isStaged && worktree === "differs" ? indexBlob : undefined,
  };
}
