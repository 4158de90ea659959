import { linkStatsOf } from "@nerviz/basics";
import type { Git } from "./git.js";

/** A new project often has its packages before it has a .gitignore. */
const UNTRACKED = ["--others", "--exclude-standard", "--exclude=node_modules/", "--exclude=.venv/"];

/** The files on disk that git does not ignore, from the folder that it runs in. */
export async function filesIn(git: Git): Promise<string[]> {
  const files = new Set<string>();
  for (const line of await namesFrom(git, "ls-files", "-t", "--cached", "--deleted", ...UNTRACKED)) {
    const [tag, name] = [line[0], line.slice(2)];
    // R follows the ordinary line of a deleted file. git does not look for one with S, as in a sparse checkout.
    if (tag === "R" || (tag === "S" && !linkStatsOf(`${git.cwd}/${name}`))) files.delete(name);
    else files.add(name);
  }
  return [...files];
}

/** What a pull request against the ref would hold if all were committed now, deleted files included. */
export async function filesSince(git: Git, ref: string): Promise<string[]> {
  const commit = await git.commit(ref);
  if (!commit) throw new Error(`git knows no commit "${ref}". Correct the name, or fetch it first.`);
  const base = (await git.answer("merge-base", commit, "HEAD")) ?? commit;
  // A refresh would rewrite the index. Counting lines tells a changed file from a touched one without it.
  const diff = "-c diff.autoRefreshIndex=false diff --no-renames --relative --numstat -z".split(" ");
  const changed = (await git.output(...diff, base, "--"))
    .split("\0")
    .filter(Boolean)
    .map((line) => line.replace(/^\S+\t\S+\t/, ""));
  return [...new Set([...changed, ...(await namesFrom(git, "ls-files", ...UNTRACKED))])];
}

/** A name that ends in a slash is a repository of its own. */
async function namesFrom(git: Git, ...args: readonly string[]): Promise<string[]> {
  return (await git.output(...args, "-z")).split("\0").filter((name) => name && !name.endsWith("/"));
}
