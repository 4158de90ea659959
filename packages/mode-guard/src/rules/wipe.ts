import { linkStatsOf } from "@nerviz/basics";
import type { Program, ShellEvent, WriteEvent } from "@nerviz/core";
import { byRule, type GuardContext, type Refusal } from "../verdicts.js";

const INSTEAD = "Name the files or folders that should go.";

export function judgeWipe({ writes, cwd, programs }: ShellEvent, { options, locate }: GuardContext): Refusal {
  if (programs.some((program) => wipesRemotely(program, locate)))
    return byRule("wipe", options, "This command empties the other machine's disk or home folder.", INSTEAD);
  const emptied = writes.filter(emptiesFolder);
  if (emptied.length === 0) return undefined;
  const isAround = (place: string) => (write: WriteEvent) =>
    `${locate(place).absolutePath}/`.startsWith(`${write.absolutePath.replace(/\/$/, "")}/`);
  const victims: Readonly<Record<string, (write: WriteEvent) => boolean>> = {
    "the whole disk": ({ absolutePath }) => /^([A-Z]:)?\/$/.test(absolutePath),
    "the home folder": isAround("~"),
    "the project": (write) => isAround(".")(write) || (write.path === "." && isAround(cwd)(write)),
    // In a linked worktree, `.git` is only a file that points to the history.
    "the project's git history": ({ path, absolutePath }) =>
      /^\.git(\/(objects|refs))?$/i.test(path) && !linkStatsOf(absolutePath)?.isFile(),
  };
  const [victim] = Object.entries(victims).find(([, isHit]) => emptied.some(isHit)) ?? [];
  return victim === undefined
    ? undefined
    : byRule("wipe", options, `This command deletes ${victim}.`, INSTEAD);
}

/** The analysis expands `~` and `/*` as they would be here. */
function wipesRemotely({ name, argv, within }: Program, locate: GuardContext["locate"]): boolean {
  if (within !== "remote" || name !== "rm" || !argv.some((word) => /^-\w*r|^--recursive/i.test(word)))
    return false;
  return argv.some(
    (word) => /^\/(etc|usr|var|home)?\/?$/.test(word) || word.replace(/\/$/, "") === locate("~").absolutePath,
  );
}

function emptiesFolder({ kind, names, moved }: WriteEvent): boolean {
  return kind === "tree" ? names?.includes("*") === true : (kind === "rmdir" || kind === "delete") && !moved;
}
