import { type Git, movesSince, type Status } from "@nerviz/git";
import type { Baseline } from "./baseline.js";
import type { GitSource } from "./git-source.js";
import type { Version } from "./versions.js";

/** A file that may differ from what the turn found, or from what git has brought since. */
export interface Candidate {
  readonly absolutePath: string;
  readonly before: Version;
  /** It came from git if it last changed during a command that brings in one of these ways. */
  readonly explainedBy: readonly GitSource[];
  /** It was committed here in this turn, and git has brought no change to it since. */
  readonly isOwnCommit?: boolean;
  /** A move of HEAD brought it, so it is a change only if an agent made it in another worktree. */
  readonly isBrought?: boolean;
}

export async function candidatesIn(
  { tree, head, at, dirty }: Baseline,
  status: Status,
  git: Git,
): Promise<Candidate[]> {
  const before = new Map<string, Version>(dirty);
  /** With what each held before. */
  const brought = new Map<string, Version>();
  const committed = new Set<string>();
  /** Committed, and not touched by what git has brought since. */
  const stillOwn = new Set<string>();
  for (const { path, oldBlob, isCommitted } of await movesSince(git, { head, at }, status.head)) {
    if (isCommitted) stillOwn.add(path);
    else stillOwn.delete(path);
    if (committed.has(path)) continue;
    if (!isCommitted) brought.set(path, brought.get(path) ?? { blob: oldBlob });
    else if (!before.has(path)) before.set(path, { blob: oldBlob });
    if (isCommitted) committed.add(path);
  }
  const entries = new Map(status.entries.map((entry) => [entry.path, entry]));
  for (const { path, headBlob } of entries.values())
    if (!before.has(path)) before.set(path, { blob: headBlob });

  return [...new Map([...brought, ...before])].map(([path, version]): Candidate => {
    const { worktree = "same" } = entries.get(path) ?? {};
    const isBrought = brought.has(path) && !entries.has(path) && !committed.has(path);
    // git also merges what it brings into uncommitted work, as with `pull --autostash`.
    const isFromIndex =
      worktree === "same" || worktree === "conflict" || (brought.has(path) && version.stamp);
    const explainedBy: GitSource[] = isFromIndex ? ["index", "stash"] : ["stash"];
    const isOwnCommit = stillOwn.has(path);
    return { absolutePath: `${tree.top}/${path}`, before: version, explainedBy, isOwnCommit, isBrought };
  });
}
