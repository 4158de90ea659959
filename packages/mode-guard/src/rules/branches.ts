// Loaded only for a command that makes a commit, or pushes one branch onto another.
import { isAbsolute } from "node:path";
import { code } from "@nerviz/basics";
import type { GitCall } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { type GuardContext, type Refusal, refuse } from "../verdicts.js";
import { matchesWildcard } from "../wildcard.js";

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
  const current = await branchAfterAll(
    earlier.filter((each) => each.cwd === call.cwd),
    new Git(run, cwd),
  );
  const targets = call.command === "push" ? pushedOnto(call, current) : [current];
  const branch = targets.find((name) => name && options.branches.some((each) => matchesWildcard(name, each)));
  if (!branch) return undefined;
  return refuse(
    "block",
    `This project takes no commit on ${code(branch)}. (modes.guard.branches)`,
    WAYS_FORWARD[call.command] ??
      "Make a branch first, with `git switch -c <name>`. Uncommitted work comes along.",
  );
}

/** A push to a branch's namesake sends only what was committed on it, which is judged at the commit. */
function pushedOnto({ operands }: GitCall, current: string | undefined): string[] {
  return operands.flatMap((refspec) => {
    const [from, to] = refspec.replace(/^\+|refs\/heads\//g, "").split(":");
    const source = from === "HEAD" || from === "@" ? current : from;
    return from && to && source !== to ? [to] : [];
  });
}

async function branchAfterAll(calls: readonly GitCall[], git: Git): Promise<string | undefined> {
  const target = calls.map(branchAfter).findLast((name) => name !== undefined);
  return target === "-" ? git.answer("rev-parse", "--abbrev-ref", "@{-1}") : (target ?? git.branch());
}

/** Empty for a detached HEAD, and nothing for a call that stays on its branch. */
function branchAfter({ command, options, operands, paths }: GitCall): string | undefined {
  if (command !== "checkout" && command !== "switch") return undefined;
  const created = options.b ?? options.B ?? options.create ?? options["force-create"] ?? options.orphan;
  if (created || options.detach) return created?.[0] ?? "";
  return command === "checkout" && paths.length > 0 ? undefined : operands[0];
}
