import { matchesWildcard } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import type { Program, ToolEvent } from "@nerviz/core";
import type { DenyRule } from "../options.js";
import { type GuardContext, type Refusal, refuse } from "../verdicts.js";
import { hasArguments, isCallOf } from "./command-pattern.js";

export function judgeDeniedPrograms(programs: readonly Program[], context: GuardContext): Refusal[] {
  return judge(context, ({ run = [], unless = [] }) =>
    run.find((pattern) =>
      programs.some(
        (program) =>
          isCallOf(program, pattern, context.root) && !unless.some((words) => hasArguments(program, words)),
      ),
    ),
  );
}

export function judgeDeniedTool({ tool }: ToolEvent, context: GuardContext): Refusal[] {
  const isIn = (patterns: readonly string[] = []): boolean =>
    patterns.some((pattern) => matchesWildcard(tool, pattern));
  return judge(context, (rule) => (isIn(rule.tool) && !isIn(rule.unless) ? tool : undefined));
}

function judge(
  { options, actor }: GuardContext,
  breachOf: (rule: DenyRule) => string | undefined,
): Refusal[] {
  return options.deny.map((rule, index) => {
    const breach = !rule.for || actor.is(rule.for) ? breachOf(rule) : undefined;
    if (breach === undefined) return undefined;
    const who = rule.for
      ? ` for ${rule.for
          .filter((name) => actor.is([name]))
          .map(code)
          .join(", ")}`
      : "";
    const unless = rule.run && rule.unless ? ` without ${rule.unless.map(code).join(" or ")}` : "";
    const stance = rule.verdict === "block" ? "is not allowed" : "needs the user's consent";
    return refuse(
      rule.verdict,
      `${code(breach)}${unless} ${stance}${who} in this project. (modes.guard.deny[${index}])`,
      rule.reason ?? "Do it another way, or ask the user.",
    );
  });
}
