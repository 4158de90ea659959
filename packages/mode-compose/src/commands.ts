import type { CommandContext, Finding } from "@nerviz/core";
import { Docker } from "./engine/docker.js";
import { stateProblems } from "./engine/state.js";
import { noStack } from "./no-stack.js";
import type { Options } from "./options.js";
import { isIgnored, type Problem, toFinding } from "./problem.js";
import { fileProblems } from "./rules/index.js";
import { findStack } from "./stack/find.js";
import { readStack } from "./stack/stack.js";

export async function inspect(context: CommandContext<Options>): Promise<Finding[]> {
  return (await problemsIn(context))
    .filter((problem) => !isIgnored(problem, context.options))
    .map((problem) => toFinding(problem, context.root));
}

async function problemsIn(context: CommandContext<Options>): Promise<Problem[]> {
  const { root, options, flags, watched } = context;
  const paths = await context.files();
  const found = watched(() => findStack(root, options));
  if (!found) return [noStack(paths)];
  const stack = watched(() => readStack(found));
  const inFiles = watched(() => fileProblems(stack, paths));
  if (flags["files-only"]) return inFiles;
  return [...inFiles, ...(await stateProblems(stack, new Docker(stack, context), options))];
}
