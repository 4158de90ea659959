// Loaded only for a command that makes a commit, or pushes.
import { isAbsolute } from "node:path";
import { matchesWildcard } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { GitCall } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { type GuardContext, type Refusal, refuse } from "../verdicts.js";

const WAYS_FORWARD: Readonly<Record<string, string>> = {
  merge: "Push the other branch and open a pull request, or leave the merge to the user.",
  push: "Push to a branch of its own, and open a pull request.",
};

/** `earlier` are the git calls of the command line before this one. */
export async function judgeBranch(
  call: GitCall,
  earlier: readonly GitCall[],
  cwd: string,
  { options, locate, run }: GuardContext,
): Promise<Refusal> {
  if (isAbsolute(locate(cwd).path)) return undefined;
  const git = new Git(run, cwd);
  const steps = earlier.filter((each) => each.cwd === call.cwd);
  const current = await branchAfterAll(steps, git);
  const isProtected = (name = ""): boolean =>
    name !== "" && options.branches.some((each) => matchesWildcard(name, each));
  let branch = call.command === "push" ? undefined : [current].find(isProtected);
  for (const { from, to } of call.command === "push" ? pushedBy(call, current) : []) {
    // Pushing main to main is fine unless it holds a local merge: its commits were judged when they were made.
    if (isProtected(to) && (from !== to || (await tookMerge(to, steps, git)))) branch ??= to;
  }
  if (!branch) return undefined;
  return refuse(
    "protected-branch",
    `This project takes no commit on ${code(branch)}.`,
    WAYS_FORWARD[call.command] ??
      "Make a branch first, with `git switch -c <name>`. Uncommitted work comes along.",
  );
}

function pushedBy({ operands: [, ...refspecs] }: GitCall, current = ""): { from: string; to: string }[] {
  return (refspecs.length > 0 ? refspecs : ["HEAD"]).flatMap((refspec) => {
    const [from, to = from] = refspec
      .replace(/^\+|refs\/heads\//g, "")
      .split(":")
      .map((name) => (name === "HEAD" || name === "@" ? current : name));
    return to && !refspec.startsWith(":") ? { from: from ?? "", to } : [];
  });
}

/** Whether the branch holds an unpushed merge of another branch, or gets one earlier in the line. */
async function tookMerge(branch: string, steps: readonly GitCall[], git: Git): Promise<boolean> {
  const isOther = (name: string): boolean =>
    !`/${name}`.endsWith(`/${branch}`) && !/^(@\{u|FETCH_HEAD)/.test(name);
  for (const [index, { command, operands }] of steps.entries()) {
    const isMerge = (command === "merge" || command === "rebase") && operands.some(isOther);
    if (isMerge && (await branchAfterAll(steps.slice(0, index), git)) === branch) return true;
  }
  const ref = `refs/heads/${branch}`;
  const unpushed = new Set(
    await git.lines("rev-list", "--max-count=1000", ref, "--not", `--remotes=*/${branch}`, "--"),
  );
  const moves = await git.lines(
    "log",
    "--walk-reflogs",
    "--no-show-signature",
    "--max-count=100",
    "--format=%H %gs",
    ref,
    "--",
  );
  return moves.some((move) => {
    const [, commit = "", merged] = /^(\w+) merge (\S+):/.exec(move) ?? [];
    return merged !== undefined && unpushed.has(commit) && isOther(merged);
  });
}

async function branchAfterAll(calls: readonly GitCall[], git: Git): Promise<string | undefined> {
  const target = calls.map(branchAfter).findLast((name) => name !== undefined);
  return target === "-" ? git.answer("rev-parse", "--abbrev-ref", "@{-1}") : (target ?? git.branch());
}

/** Empty for a detached HEAD, and nothing for a call that stays on its branch. */
export function branchAfter({ command, options, operands, paths }: GitCall): string | undefined {
  if (command !== "checkout" && command !== "switch") return undefined;
  const created = options.b ?? options.B ?? options.create ?? options["force-create"] ?? options.orphan;
  if (created || options.detach) return created?.[0] ?? "";
  return command === "checkout" && paths.length > 0 ? undefined : operands[0];
}
