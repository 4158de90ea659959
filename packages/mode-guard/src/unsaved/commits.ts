// Commits and stashes that nothing else holds.
import { linkStatsOf } from "@nerviz/basics";
import { code, plural } from "@nerviz/basics/wording";
import type { Git } from "@nerviz/git";
import { blobOf, idOfBlob } from "@nerviz/git/blobs";
import type { GuardContext } from "../verdicts.js";

const MAX_COMMITS = "--max-count=1000";

/** What deleting a whole repository would take, beside its files. */
export async function unpushedIn(git: Git, context: GuardContext): Promise<string[]> {
  const count = await countOnlyIn(git, ["--branches", "--glob=refs/stash*"], ["--remotes"], context);
  return count > 0 ? [`${plural(count, "unpushed commit")} in ${git.cwd}`] : [];
}

/** How many commits the tips reach that the keepers do not. Those of this turn are the agent's own. */
export async function countOnlyIn(
  git: Git,
  tips: readonly string[],
  keepers: readonly string[],
  { session }: GuardContext,
): Promise<number> {
  const times = await git.lines(
    "log",
    "--no-show-signature",
    "--format=%ct",
    MAX_COMMITS,
    "--ignore-missing",
    ...tips,
    "--not",
    ...keepers,
    "--",
  );
  return times.filter((seconds) => session.turn === 0 || Number(seconds) * 1000 < session.turn).length;
}

export async function unmergedIn(
  git: Git,
  branch: string,
  keepers: readonly string[],
  context: GuardContext,
): Promise<string[]> {
  const tip = `refs/heads/${branch}`;
  const count = await countOnlyIn(git, [tip], keepers, context);
  if (count === 0 || (await isSquashed(git, tip, keepers))) return [];
  return [`${plural(count, "unmerged commit")} on ${code(branch)}`];
}

/** A squash or a rebase makes other commits, which give each file the same content. */
async function isSquashed(git: Git, tip: string, keepers: readonly string[]): Promise<boolean> {
  const base = await git.answer("merge-base", tip, "HEAD");
  const own =
    base === undefined
      ? []
      : versionsIn(await git.answer("diff-tree", "-r", "-z", "--no-renames", base, tip));
  if (own.length === 0) return false;
  const log = [
    "log",
    "--no-show-signature",
    "--format=",
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    MAX_COMMITS,
    "--ignore-missing",
  ];
  const kept = new Set(
    versionsIn(await git.answer(...log, ...keepers, "--not", `${base}`, "--")).map(String),
  );
  return own.every((version) => kept.has(String(version)));
}

/** Nothing is lost once a stash has been applied. */
export async function unappliedIn(git: Git, stash: string): Promise<string[]> {
  const [commit, top] = [await git.commit(stash), await git.top()];
  if (commit === undefined || top === undefined) return [];
  const diff = ["diff-tree", "-r", "-z", "--no-renames", "--root"];
  const versions = [
    ...versionsIn(await git.in(top).answer(...diff, `${commit}^`, commit)),
    ...versionsIn(await git.in(top).answer(...diff, `${commit}^3`)),
  ];
  const isApplied = ([blob, path]: Version): boolean =>
    /^0+$/.test(blob) || blobOnDisk(`${top}/${path}`, blob) === blob;
  return versions.every(isApplied) ? [] : [`the changes in ${code(stash)}`];
}

/** `like` is any id of the repository. */
export function blobOnDisk(file: string, like: string): string | undefined {
  const stats = linkStatsOf(file);
  const bytes = stats && blobOf(file, stats);
  return bytes && idOfBlob(bytes, like);
}

type Version = [blob: string, path: string];

function versionsIn(raw = ""): Version[] {
  return [...raw.matchAll(/:\d+ \d+ \w+ (\w+) \w\0([^\0]+)\0/g)].map(([, blob = "", path = ""]) => [
    blob,
    path,
  ]);
}
