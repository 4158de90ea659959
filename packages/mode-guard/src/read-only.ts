import { lookUp } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import { block, type GitCall, type ShellEvent } from "@nerviz/core";
import type { GuardContext, Refusal } from "./verdicts.js";
import { whoIs } from "./wording.js";

const always = (): boolean => true;
const switches = ({ options, operands, paths }: GitCall): unknown =>
  paths.length + operands.length > 0 || options.force;

/** By command: whether a call changes the files of the working tree without naming them. */
const CHANGES_FILES: Readonly<Record<string, (call: GitCall) => unknown>> = {
  ...Object.fromEntries(
    ["pull", "merge", "rebase", "cherry-pick", "revert", "am", "clean"].map((name) => [name, always]),
  ),
  checkout: switches,
  switch: switches,
  restore: ({ options }) => options.worktree || !options.staged,
  reset: ({ options }) => options.hard || options.merge || options.keep,
  stash: ({ operands: [verb = "push"] }) => !["list", "show", "create"].includes(verb),
  bisect: ({ operands: [verb = ""] }) => !["log", "view", "visualize", "terms"].includes(verb),
  submodule: ({ operands: [verb] }) => verb === "update" || verb === "deinit",
};

/** Only for an agent: a skill that writes nothing may be the one that switches branches and publishes. */
export function judgeReadOnlyGit(
  { programs }: ShellEvent,
  { actor, classes, locate, isScratch }: GuardContext,
): Refusal {
  const isReadOnlyAgent = actor.territories.some(
    ({ holder, writeAllow }) =>
      writeAllow?.length === 0 && classes.some(({ agents }) => agents.includes(holder.name)),
  );
  if (!actor.agent || !isReadOnlyAgent) return undefined;
  const call = programs
    .flatMap(({ git, within }) => (within !== "remote" && git) || [])
    .find(
      (each) =>
        !each.options["dry-run"] &&
        lookUp(CHANGES_FILES, each.command)?.(each) &&
        !isScratch(locate(each.cwd ?? ".").path),
    );
  return (
    call &&
    block(
      `${whoIs(actor)}, which is read-only, and ${code(`git ${call.command}`)} changes files.\nRead other versions with \`git show <commit>:<path>\` or \`git diff\`, or work on a clone in a temp folder.`,
      { rule: "territory" },
    )
  );
}
