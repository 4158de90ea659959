import type { GitCall, ShellEvent, WritesEvent } from "@nerviz/core";
import { judgeIrreversible } from "./irreversible/judge.js";
import { judgeReadOnlyGit } from "./read-only.js";
import { judgeDeniedPrograms } from "./rules/deny.js";
import { judgeGit } from "./rules/git.js";
import { judgeOwnCommand } from "./rules/self-protection.js";
import { judgeWipe } from "./rules/wipe.js";
import { judgeShownSecrets } from "./secrets/suspects.js";
import { judgeUnknownWrites } from "./territory.js";
import { judgeUnsaved } from "./unsaved/suspects.js";
import { type GuardContext, type Judgement, severityOf } from "./verdicts.js";
import { judgeWrites } from "./writes.js";

export function judgeCallsWrites({ writes, shell }: WritesEvent, context: GuardContext): Judgement[] {
  const wipe = shell && judgeWipe(shell, context);
  // A wipe breaks every other rule about files too, which would only bury it.
  if (wipe && severityOf("wipe", context.options) === "block") return [wipe];
  // A new worktree is one more copy of the project, in which the same limits hold.
  const judged = writes.filter(
    ({ kind, step = 0 }) => kind === "write" || !addsWorktree(shell?.programs[step - 1]?.git),
  );
  return [wipe, judgeWrites(judged, context), judgeUnsaved(writes, shell, context)];
}

/** A command is judged whole, so that one message names all that is wrong with it. */
export function judgeShell(shell: ShellEvent, context: GuardContext): Judgement[] {
  const { options } = context;
  return [
    judgeShownSecrets(shell, context),
    judgeReadOnlyGit(shell, context),
    ...judgeIrreversible(shell, context),
    judgeUnknownWrites(shell.unknown, context),
    ...shell.programs.flatMap((program) => [
      ...judgeGit(program, options),
      judgeOwnCommand(program, options),
    ]),
    ...judgeDeniedPrograms(shell.programs, context),
    ...judgeBranches(shell, context),
  ];
}

function addsWorktree(call: GitCall | undefined): boolean {
  return call?.command === "worktree" && call.operands[0] === "add";
}

function judgeBranches({ programs, cwd }: ShellEvent, context: GuardContext): Judgement[] {
  if (context.options.branches.length === 0 || !context.isOn("protected-branch")) return [];
  const local = programs.filter(({ within }) => within !== "remote");
  return local.map(({ git, commits }, index) => {
    const isPush = git?.command === "push" && !git.options["dry-run"];
    // A plain merge may only fast-forward. It is judged when it is pushed.
    if (!git || !(isPush || (commits && (git.command !== "merge" || git.options["no-ff"])))) return undefined;
    const earlier = local.slice(0, index).flatMap((program) => program.git ?? []);
    return import("./rules/branches.js").then(({ judgeBranch }) =>
      judgeBranch(git, earlier, git.cwd ?? cwd, context),
    );
  });
}
