import type { GitCall, ShellEvent } from "@nerviz/core";
import { judgeDeniedPrograms } from "./rules/deny.js";
import { judgeGit } from "./rules/git.js";
import { judgeReads } from "./rules/secret-read.js";
import { judgeOwnCommand } from "./rules/self-protection.js";
import { judgeWipe } from "./rules/wipe.js";
import { judgeUnknownWrites } from "./territory.js";
import { type GuardContext, isOn, type Judgement } from "./verdicts.js";
import { judgeWrites } from "./writes.js";

const COMMITTING = ["commit", "cherry-pick", "revert", "am"];
const ENDINGS = ["dry-run", "abort", "quit", "skip", "no-commit"];

/** A command is judged whole, so that one message names all that is wrong with it. */
export function judgeShell(shell: ShellEvent, context: GuardContext): Judgement[] {
  const { options } = context;
  const wipe = judgeWipe(shell, context);
  const gitCalls = shell.programs.flatMap(({ git }) => git ?? []);
  const commits = gitCalls.flatMap((call, index) =>
    judgeCommit(call, gitCalls.slice(0, index), shell, context),
  );
  return [
    // A wipe breaks every other rule about files too, which would only bury it.
    ...(wipe?.kind === "block" ? [wipe] : [wipe, judgeWrites(shell.writes, context)]),
    judgeReads(shell.reads, context),
    judgeUnknownWrites(shell.unknown, context),
    ...shell.programs.flatMap((program) => [
      ...judgeGit(program, options),
      judgeOwnCommand(program, options),
    ]),
    ...judgeDeniedPrograms(shell.programs, context),
    ...commits,
  ];
}

function judgeCommit(
  call: GitCall,
  earlier: readonly GitCall[],
  shell: ShellEvent,
  context: GuardContext,
): Judgement[] {
  const { command, options, operands, cwd = shell.cwd } = call;
  if (ENDINGS.some((name) => options[name])) return [];
  const movesBranch =
    COMMITTING.includes(command) ||
    (command === "merge" && "no-ff" in options) ||
    (command === "push" && operands.some((each) => each.includes(":")));
  return [
    movesBranch && context.options.branches.length > 0
      ? import("./rules/branches.js").then(({ judgeBranch }) => judgeBranch(call, earlier, cwd, context))
      : undefined,
    command === "commit" && isOn("secret-commit", context.options)
      ? import("./rules/secret-commit.js").then(({ judgeCredentials }) =>
          judgeCredentials([...earlier, call], cwd, shell, context),
        )
      : undefined,
  ];
}
