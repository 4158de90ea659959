// The rules and the compile are chunks of their own, and a call loads only what its files need.
import type { Change, CommitEvent, Context, Verdict, WriteEvent } from "@nerviz/core";
import type { Options } from "./options.js";
import { isCompiled, isRuled, isUnderRule } from "./scope.js";

type Answer = Verdict<"block" | "note" | "warn">[];

export async function beforeWrites(
  writes: readonly WriteEvent[],
  context: Context<Options>,
): Promise<Answer> {
  const verdicts = writes.some((write) => isRuled(write, context.options))
    ? (await import("./rules/edits.js")).judgeBefore(writes, context)
    : [];
  const compiled = writes.filter((write) => isCompiled(write, context.options));
  const willHappen = !verdicts.some(({ kind }) => kind === "block");
  if (compiled.length > 0 && willHappen)
    await (await import("./compile/moments.js")).compileBefore(compiled, context);
  return verdicts;
}

export async function afterWrites(writes: readonly WriteEvent[], context: Context<Options>): Promise<Answer> {
  const ruled = writes.filter((write) => write.via === "shell" && isRuled(write, context.options));
  const compiled = writes.filter((write) => isCompiled(write, context.options));
  return [
    ...(ruled.length > 0 ? await (await import("./rules/edits.js")).judgeAfter(ruled, context) : []),
    ...(compiled.length > 0
      ? await (await import("./compile/moments.js")).compileAfter(compiled, context)
      : []),
  ];
}

export async function beforeCommit(commit: CommitEvent, context: Context<Options>): Promise<Answer> {
  const { commands, boundaries, patterns } = context.options;
  const hasRules = boundaries.length + patterns.length > 0;
  const verdicts = hasRules
    ? await (await import("./rules/edits.js")).judgeCommit(await commit.files(), context)
    : [];
  if (verdicts.some(({ kind }) => kind === "block") || !commands?.some(({ on }) => on.includes("commit")))
    return verdicts;
  return [...verdicts, ...(await (await import("./compile/moments.js")).compileAtCommit(context))];
}

export async function atStop(
  changes: readonly Change[],
  context: Context<Options>,
): Promise<Verdict<"block" | "warn">[]> {
  const hasRules = changes.some(({ path }) => isUnderRule(path, context.options));
  const compiles = context.options.commands?.length !== 0;
  return [
    ...(hasRules ? await (await import("./rules/edits.js")).judgeAtStop(changes, context) : []),
    ...(compiles ? await (await import("./compile/moments.js")).compileAtStop(changes, context) : []),
  ];
}
