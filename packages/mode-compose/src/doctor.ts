import { plural } from "@nerviz/basics/wording";
import { type CommandContext, describeFinding, type Health, health } from "@nerviz/core";
import { Docker } from "./engine/docker.js";
import { stateProblems } from "./engine/state.js";
import { noStack } from "./no-stack.js";
import type { Options } from "./options.js";
import { isIgnored, type Problem, relativeTo, toFinding } from "./problem.js";
import { findStack } from "./stack/find.js";
import { readStack } from "./stack/stack.js";

/** Whether the mode can see the stack. What is wrong with it is for `nerviz compose` to say. */
export async function examine(context: CommandContext<Options>): Promise<Health[]> {
  const { root, options, watched } = context;
  const linesFor = (problems: readonly Problem[]): Health[] =>
    problems.filter((problem) => !isIgnored(problem, options)).map((problem) => healthOf(problem, root));
  const found = watched(() => findStack(root, options));
  if (!found) return linesFor([noStack(await context.files())]);
  const stack = watched(() => readStack(found));
  if (stack.problems.some(({ severity }) => severity === "error")) return linesFor(stack.problems);
  const state = await stateProblems(stack, new Docker(stack, context), options);
  const obstacles = state.filter(({ rule }) => rule === "unchecked" || rule === "invalid-file");
  const files = stack.files.map((file) => relativeTo(root, file)).join(", ");
  return [
    health.pass(`${plural(stack.services.length, "service")} in ${files}.`),
    ...linesFor([...stack.problems, ...obstacles]),
    ...(obstacles.length === 0 ? [health.pass("Docker answers.")] : []),
  ];
}

function healthOf(problem: Problem, root: string): Health {
  const { fix, ...finding } = toFinding(problem, root);
  return { status: finding.severity === "error" ? "fail" : "warn", text: describeFinding(finding), fix };
}
