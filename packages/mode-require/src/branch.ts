// A companion counts once it is anywhere in the branch, as it would in a pull request.
import { type Git, TRUNK_NAMES } from "@nerviz/git";

export interface Touched {
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
}

const TRUNKS = ["origin/HEAD", ...TRUNK_NAMES.map((name) => `origin/${name}`), ...TRUNK_NAMES];
const KINDS: Readonly<Record<string, Touched["kind"]>> = { A: "added", D: "deleted" };

/** The files of the commits that the trunk lacks, from the folder that git runs in. */
export async function committedOnBranch(git: Git): Promise<Touched[]> {
  for (const trunk of TRUNKS) {
    const base = await git.answer("merge-base", trunk, "HEAD");
    if (base) return touchedBy(git, "diff-tree", "-r", base, "HEAD");
  }
  return [];
}

/** For a push with no trunk to compare with, as the first one is. */
export function unpushed(git: Git): Promise<Touched[]> {
  return touchedBy(git, "log", "--format=", "--no-show-signature", "HEAD", "--not", "--remotes");
}

/** A name that `git status` would list counts, without the refresh of the index that it brings. */
export async function uncommitted(git: Git): Promise<Touched[]> {
  const others = await git.lines("ls-files", "-z", "--others", "--exclude-standard");
  const changed = await git.lines("ls-files", "-z", "--modified");
  const deleted = new Set(await git.lines("ls-files", "-z", "--deleted"));
  return [
    ...(await touchedBy(git, "diff-index", "--cached", "HEAD")),
    ...changed.map((path): Touched => ({ path, kind: deleted.has(path) ? "deleted" : "modified" })),
    ...others.map((path): Touched => ({ path, kind: "added" })),
  ];
}

async function touchedBy(git: Git, command: string, ...args: readonly string[]): Promise<Touched[]> {
  const output =
    (await git.answer(command, "-z", "--name-status", "--no-renames", "--relative", ...args)) ?? "";
  return [...output.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, sign = "", path = ""]) => ({
    path,
    kind: KINDS[sign] ?? "modified",
  }));
}
