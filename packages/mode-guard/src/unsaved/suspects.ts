// The quick look that every call pays for: could this lose anything at all?
import { linkStatsOf, lookUp } from "@nerviz/basics";
import type { GitCall, ShellEvent, WriteEvent } from "@nerviz/core";
import { isSecretFile } from "../secrets/files.js";
import type { GuardContext, Judgement } from "../verdicts.js";
import { isAlwaysRebuilt } from "./disposable.js";

export const MADE_KEY = "made";

/** By command: whether a call throws something away. */
const DISCARDS: Readonly<Record<string, (call: GitCall) => unknown>> = {
  reset: ({ options }) => options.hard,
  clean: ({ options, config }) =>
    (options.force || config["clean.requireforce"] === "false") && !options.interactive,
  checkout: ({ options, paths }) =>
    options.force ||
    ((paths.length > 0 || options["pathspec-from-file"]) && !options.ours && !options.theirs),
  switch: ({ options }) => options.force || options["discard-changes"],
  restore: ({ options }) => (options.worktree || !options.staged) && !options.ours && !options.theirs,
  rm: ({ options }) => options.force && !options.cached,
  stash: ({ operands }) => operands[0] === "drop" || operands[0] === "clear",
  branch: ({ options }) => options.delete && options.force && !options.remotes,
  worktree: ({ operands, options }) => operands[0] === "remove" && options.force,
};

export function discards(call: GitCall | undefined): call is GitCall {
  return call !== undefined && !call.options["dry-run"] && Boolean(lookUp(DISCARDS, call.command)?.(call));
}

export function judgeUnsaved(
  writes: readonly WriteEvent[],
  shell: ShellEvent | undefined,
  context: GuardContext,
): Judgement {
  if (!context.isOn("discard-work")) return undefined;
  noteNewFiles(writes, context);
  const destroying = writes.filter((write) => mayDestroy(write, context));
  if (destroying.length === 0 && !shell?.programs.some(({ git }) => discards(git))) return undefined;
  return import("./judge.js").then(({ judgeLosses }) => judgeLosses(destroying, shell, context));
}

function mayDestroy(
  { path, absolutePath, via, destroys }: WriteEvent,
  { options, isScratch }: GuardContext,
): boolean {
  // The client has a file tool read a file before it replaces it, which it may not do with a file of secrets.
  if (!destroys && !(via === "tool" && isSecretFile(path, options))) return false;
  const isRebuilt = path
    .replace(/\/\.git$/, "")
    .split("/")
    .some(isAlwaysRebuilt);
  return !isRebuilt && linkStatsOf(absolutePath) !== undefined && !isScratch(path);
}

/** git cannot tell who made these: they lie outside the project, or are most likely ignored. */
function noteNewFiles(
  writes: readonly WriteEvent[],
  { options, isScratch, store, session }: GuardContext,
): void {
  for (const { path, absolutePath, kind } of writes) {
    const isUnfollowed = path === absolutePath ? !isScratch(path) : isSecretFile(path, options);
    if (isUnfollowed && kind !== "delete" && !linkStatsOf(absolutePath))
      store.append(MADE_KEY, [session.turn, absolutePath]);
  }
}
