import { among } from "@nerviz/basics";
import type { GitCall, Program } from "@nerviz/core";

/**
 * How a command may put content from git into the working tree with no move of HEAD to show for it: `index`
 * leaves each such file as the index has it, or in conflict; `stash` leaves no sign at all.
 */
export type GitSource = "index" | "stash";

const UPDATING = /^(pull|merge|rebase|cherry-pick|revert|am|checkout|switch|restore|reset|stash|clean)$/;
/** After these, a file that equals the index may be anyone's work. */
const STAGERS = /^(add|stage|commit)$/;
const ONLY_BRANCHES = ["b", "B", "create", "force-create"];

export function gitSourceOf(programs: readonly Program[]): GitSource | undefined {
  const calls = programs.flatMap(({ git }) => git ?? []);
  const stashes = calls
    .filter(({ command }) => command === "stash")
    .map(({ operands }) => operands[0] ?? "push");
  // A stash that is made and popped in one command brings back only what was there.
  if (stashes.some((verb) => /^(pop|apply|branch)$/.test(verb))) {
    return stashes.some((verb) => /^(push|save)$/.test(verb)) ? undefined : "stash";
  }
  const last = calls.findLast((call) => updatesFiles(call) || STAGERS.test(call.command));
  return last && updatesFiles(last) ? "index" : undefined;
}

/** It puts uncommitted work into git, from where a pop or a rebase may write it back. */
export function savesWork(programs: readonly Program[]): boolean {
  return programs.some(
    ({ git }) =>
      git?.command === "commit" ||
      (git?.command === "stash" && /^(push|save)$/.test(git.operands[0] ?? "push")),
  );
}

/** It takes in a branch of this repository, and not a remote's. */
export function mergesLocally(programs: readonly Program[]): boolean {
  return programs.some(
    ({ git }) =>
      git &&
      among("merge cherry-pick rebase", git.command) &&
      !git.operands.some((name) => /^(origin|upstream)\b|@\{u|FETCH_HEAD/.test(name)),
  );
}

function updatesFiles({ command, options }: GitCall): boolean {
  return UPDATING.test(command) && !ONLY_BRANCHES.some((name) => options[name]);
}
