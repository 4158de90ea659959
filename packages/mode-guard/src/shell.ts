import type { GitCall, ShellEvent } from "@nerviz/core";
import { judgeIrreversible } from "./irreversible/judge.js";
import { judgeReadOnlyGit } from "./read-only.js";
import { judgeDeniedPrograms } from "./rules/deny.js";
import { judgeGit } from "./rules/git.js";
import { judgeOwnCommand } from "./rules/self-protection.js";
import { judgeWipe } from "./rules/wipe.js";
import { judgeShownSecrets } from "./secrets/suspects.js";
import { judgeUnknownWrites } from "./territory.js";
import { judgeUnsaved } from "./unsaved/suspects.js";
import { type GuardContext, isOn, type Judgement } from "./verdicts.js";
import { judgeWrites } from "./writes.js";

const COMMITTING = ["commit", "cherry-pick", "revert", "am"];
const ENDINGS = ["dry-run", "abort", "quit", "skip", "no-commit"];

/** A command is judged whole, so that one message names all that is wrong with it. */
export function judgeShell(shell: ShellEvent, context: GuardContext): Judgement[] {
  const { options } = context;
  const wipe = judgeWipe(shell, context);
  const gitCalls = shell.programs.flatMap(({ git, within }) => (within !== "remote" && git) || []);
  // A new worktree is one more copy of the project, in which the same limits hold.
  const writes = shell.writes.filter(
    ({ kind, step = 0 }) => kind === "write" || !addsWorktree(shell.programs[step - 1]?.git),
  );
  const commits = gitCalls.flatMap((call, index) =>
    judgeCommit(call, gitCalls.slice(0, index), shell, context),
  );
  return [
    // A wipe breaks every other rule about files too, which would only bury it.
    ...(wipe?.kind === "block"
      ? [wipe]
      : [wipe, judgeWrites(writes, context), judgeUnsaved(shell.writes, shell, context)]),
    judgeShownSecrets(shell, context),
    judgeReadOnlyGit(shell, context),
    ...judgeIrreversible(shell, context),
    judgeUnknownWrites(shell.unknown, context),
    ...shell.programs.flatMap((program) => [
      ...judgeGit(program, options),
      judgeOwnCommand(program, options),
    ]),
    ...judgeDeniedPrograms(shell.programs, context),
    ...commits,
  ];
}

function addsWorktree(call: GitCall | undefined): boolean {
  return call?.command === "worktree" && call.operands[0] === "add";
}

function judgeCommit(
  call: GitCall,
  earlier: readonly GitCall[],
  shell: ShellEvent,
  context: GuardContext,
): Judgement[] {
  const { command, options, cwd = shell.cwd } = call;
  if (ENDINGS.some((name) => options[name])) return [];
  const movesBranch =
    COMMITTING.includes(command) || (command === "merge" && "no-ff" in options) || command === "push";
  return [
    movesBranch && context.options.branches.length > 0
      ? import("./rules/branches.js").then(({ judgeBranch }) => judgeBranch(call, earlier, cwd, context))
      : undefined,
    command === "commit" && isOn("secret-commit", context.options)
      ? import("./secrets/commit.js").then(({ judgeCredentials }) =>
          judgeCredentials([...earlier, call], cwd, shell, context),
        )
      : undefined,
  ];
}
