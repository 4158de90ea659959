import { matchesWildcard } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { Program, ToolEvent } from "@nerviz/core";
import { hasArguments, isCallOf } from "@nerviz/shell/calls";
import type { DenyRule } from "../options.js";
import { type GuardContext, type Refusal, refuse } from "../verdicts.js";

export function judgeDeniedPrograms(programs: readonly Program[], context: GuardContext): Refusal[] {
  return judge(context, (rule) => {
    const patterns = programs.map((program) => deniedCall(rule, [program], context.root));
    const step = patterns.findIndex(Boolean);
    const starter = programs.slice(0, step + 1).findLast(({ within }) => within !== "script");
    const through =
      starter === programs[step] ? "" : `, which ${code(starter?.script ?? starter?.name ?? "")} runs,`;
    return step < 0 ? undefined : code(patterns[step] ?? "") + through;
  });
}

export function judgeDeniedTool({ tool }: ToolEvent, context: GuardContext): Refusal[] {
  return judge(context, (rule) => (deniesTool(rule, tool) ? code(tool) : undefined));
}

/** The pattern of the rule that one of the programs matches. */
export function deniedCall(
  { run = [], unless = [] }: DenyRule,
  programs: readonly Program[],
  root: string,
): string | undefined {
  return run.find((pattern) =>
    programs.some(
      (program) => isCallOf(program, pattern, root) && !unless.some((words) => hasArguments(program, words)),
    ),
  );
}

export function deniesTool(rule: DenyRule, tool: string): boolean {
  const isIn = (patterns: readonly string[] = []): boolean =>
    patterns.some((pattern) => matchesWildcard(tool, pattern));
  return isIn(rule.tool) && !isIn(rule.unless);
}

function judge(
  { options, actor }: GuardContext,
  breachOf: (rule: DenyRule) => string | undefined,
): Refusal[] {
  return options.deny.map((rule) => {
    const breach = !rule.for || actor.is(rule.for) ? breachOf(rule) : undefined;
    if (breach === undefined) return undefined;
    const bound = rule.for?.filter((name) => actor.is([name]));
    const who = bound ? ` for ${bound.map(code).join(", ")}` : "";
    const unless = rule.run && rule.unless ? ` without ${rule.unless.map(code).join(" or ")}` : "";
    const stance = rule.verdict === "ask" ? "needs the user's consent" : "is not allowed";
    return refuse(
      rule.id,
      `${breach}${unless} ${stance}${who} in this project.`,
      rule.reason ??
        (rule.verdict === "ask" ? "It runs once they agree." : "Do it another way, or ask the user."),
    );
  });
}
