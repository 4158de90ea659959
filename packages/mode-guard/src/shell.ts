import type { GitCall, ShellEvent } from "@nerviz/core";
import { judgeDeniedPrograms } from "./rules/deny.js";
import { judgeGit, judgePushTarget } from "./rules/git.js";
import { judgeReads } from "./rules/secret-read.js";
import { judgeOwnCommand } from "./rules/self-protection.js";
import { judgeWipe } from "./rules/wipe.js";
import { judgeUnknownWrites } from "./territory.js";
import type { GuardContext, Judgement } from "./verdicts.js";
import { judgeWrites } from "./writes.js";

const ENDINGS = ["dry-run", "help", "abort", "quit", "skip", "no-commit"];

/** A command is judged whole, so that one message names all that is wrong with it. */
export function judgeShell(shell: ShellEvent, context: GuardContext): Judgement[] {
  const { options } = context;
  const wipe = judgeWipe(shell, context);
  const gitCalls = shell.programs.flatMap(({ git }) => git ?? []);
  const commits = gitCalls.filter(makesCommit).map(async (call) => {
    const { judgeCommit } = await import("./rules/commit.js");
    return judgeCommit(call, gitCalls.slice(0, gitCalls.indexOf(call)), shell, context);
  });
  return [
    // A wipe breaks every other rule about files too, which would only bury it.
    ...(wipe?.kind === "block" ? [wipe] : [wipe, judgeWrites(shell.writes, context)]),
    judgeReads(shell.reads, context),
    judgeUnknownWrites(shell.unknown, context),
    ...shell.programs.flatMap((program) => [
      ...judgeGit(program, options),
      judgePushTarget(program, options),
      judgeOwnCommand(program, options),
    ]),
    ...judgeDeniedPrograms(shell.programs, context),
    ...commits,
  ];
}

function makesCommit({ command, options }: GitCall): boolean {
  const isCommitting =
    /^(commit|cherry-pick|revert|am)$/.test(command) || (command === "merge" && "no-ff" in options);
  return isCommitting && !ENDINGS.some((name) => options[name]);
}
