import { plural } from "@nerviz/basics/wording";
import { block, type Context, describeFinding, type Finding, type Verdict, warn } from "@nerviz/core";
import { Docker } from "./engine/docker.js";
import { stateProblems } from "./engine/state.js";
import { noStack } from "./no-stack.js";
import { stoppedOf, type Work } from "./notes.js";
import type { Options } from "./options.js";
import { isIgnored, type Problem, toFinding } from "./problem.js";
import { fileProblems } from "./rules/index.js";
import { scanSources } from "./sources/scan.js";
import { findStack, isComposeFile } from "./stack/find.js";
import { readStack, type Stack } from "./stack/stack.js";
import { type Tree, treesOf } from "./trees.js";

export async function gate(work: Work, context: Context<Options>): Promise<Verdict<"block" | "warn">[]> {
  const findings: Finding[] = [];
  for (const tree of await treesOf(work, context)) {
    const problems = (await problemsIn(tree, context)).filter((each) => !isIgnored(each, context.options));
    findings.push(...problems.map((problem) => toFinding(problem, context.root)));
  }
  const errors = findings.filter(({ severity }) => severity === "error");
  const warnings = findings.filter((each) => each.severity === "warning" && isNews(each, context));
  return [
    ...(errors.length > 0 ? [refusalFor(errors)] : []),
    ...warnings.map((finding) => warn(`Nerviz: ${describeFinding(finding)}`)),
  ];
}

function refusalFor(errors: readonly Finding[]): Verdict<"block"> {
  return block(
    [
      `The Compose stack has ${plural(errors.length, "fault")}.`,
      ...errors.map(describeFinding),
      "If a fault is intended, or is not yours to fix, tell the user, who can list it in modes.compose.ignore.",
    ].join("\n"),
    { rule: "broken-stack" },
  );
}

async function problemsIn(tree: Tree, context: Context<Options>): Promise<Problem[]> {
  const { options, watched } = context;
  const found = watched(() => findStack(tree.root, options));
  if (!found)
    return tree.touched.some((path) => isComposeFile(path) && path.includes("/"))
      ? [noStack(tree.touched)]
      : [];
  const stack = watched(() => readStack(found));
  // Through `locate`, so that a file behind a symlink has the name that its change has.
  const isTouched = (file: string): boolean => tree.touched.includes(context.locate(file).path);
  const paths = couldBearOnFiles(tree, stack, isTouched, context)
    ? [...(await context.files()), ...tree.touched]
    : [];
  const inFiles = watched(() => fileProblems(stack, [...new Set(paths)]));
  const stopped = stoppedOf(
    stack.services.map(({ name }) => name),
    context,
  );
  // Many programs, npm among them, answer a stop with an error code.
  const inState = (await stateProblems(stack, new Docker(stack, context), options)).filter(
    ({ rule, services }) => !(rule === "exited" && services.some((name) => stopped.includes(name))),
  );
  const all = [...inFiles, ...inState];
  return all.flatMap((problem): Problem[] => {
    if (problem.involves?.some(isTouched) ?? true) return [problem];
    // Not this turn's doing, but it keeps the mode from seeing anything.
    return problem.rule === "invalid-file" ? [{ ...problem, severity: "warning" }] : [];
  });
}

/** Most turns touch nothing that concerns the stack, and need no scan of the whole project. */
function couldBearOnFiles(
  { root, touched }: Tree,
  { services }: Stack,
  isTouched: (file: string) => boolean,
  { watched }: Context,
): boolean {
  if ([...new Set(services.flatMap(({ files }) => files))].some(isTouched)) return true;
  const { uses, defaults } = watched(() => scanSources(root, touched));
  return uses.length + defaults.length > 0;
}

/** A warning is given once in a session. A crash is the exception, since the user has asked to hear of those. */
function isNews({ rule, message }: Finding, { store }: Context): boolean {
  return rule === "exited" || store.once(message);
}
