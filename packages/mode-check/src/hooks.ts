// The rules and the compile are chunks of their own, and a call loads only what its files need.
import type { Change, CommitEvent, Context, Verdict, WriteEvent } from "@nerviz/core";
import type { Options } from "./options.js";
import { isCompiled, isRuled, isUnderRule } from "./scope.js";

type Answer = Verdict<"block" | "note" | "warn">[];

export async function beforeWrites(
  writes: readonly WriteEvent[],
  context: Context<Options>,
): Promise<Verdict[]> {
  const verdicts = writes.some((write) => isRuled(write, context.options))
    ? await (await import("./rules/edits.js")).judgeBefore(writes, context)
    : [];
  const compiled = compiledAmong(writes, context);
  if (compiled.length > 0 && !isBlocked(verdicts, context.options))
    await (await import("./compile/moments.js")).compileBefore(compiled, context);
  return verdicts;
}

export async function afterWrites(writes: readonly WriteEvent[], context: Context<Options>): Promise<Answer> {
  const ruled = writes.filter((write) => write.via === "shell" && isRuled(write, context.options));
  const compiled = compiledAmong(writes, context);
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
  const verdicts = hasRules ? await (await import("./rules/edits.js")).judgeCommit(commit, context) : [];
  const compiles = context.isOn("compile") && commands?.some(({ on }) => on.includes("commit"));
  if (!compiles || isBlocked(verdicts, context.options)) return verdicts;
  return [...verdicts, ...(await (await import("./compile/moments.js")).compileAtCommit(context))];
}

function compiledAmong(writes: readonly WriteEvent[], { options, isOn }: Context<Options>): WriteEvent[] {
  return isOn("compile") ? writes.filter((write) => isCompiled(write, options)) : [];
}

/** A rule that only asks or warns may still let the call happen. */
function isBlocked(verdicts: readonly Verdict[], { boundaries, patterns }: Options): boolean {
  return [...boundaries, ...patterns].some(
    ({ id, verdict }) =>
      verdict === "block" && verdicts.some(({ kind, rule }) => kind === "block" && rule === id),
  );
}

export async function atStop(
  changes: readonly Change[],
  context: Context<Options>,
): Promise<Verdict<"block" | "warn">[]> {
  const hasRules = changes.some(({ path }) => isUnderRule(path, context.options));
  const compiles = context.isOn("compile");
  return [
    ...(hasRules ? await (await import("./rules/edits.js")).judgeAtStop(changes, context) : []),
    ...(compiles ? await (await import("./compile/moments.js")).compileAtStop(changes, context) : []),
  ];
}
