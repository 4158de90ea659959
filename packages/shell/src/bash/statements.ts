import type { AndOr, Case, CompoundList, If, Pipeline, PipelineNode, Statement } from "unbash";
import { perhaps, UNKNOWN, withoutMarks } from "../text.js";
import { runCommand } from "./command.js";
import { runArithmeticFor, runFor, runWhile } from "./loops.js";
import { redirected } from "./redirects.js";
import { subshell } from "./script.js";
import { afterwards, asMishap, branchOutput, mayFail, type Outcome, type Shell, succeeds } from "./shell.js";
import { meet, type State } from "./state.js";
import { runSideEffects } from "./words.js";

type Node = PipelineNode | AndOr | CompoundList;

export function runList(shell: Shell, statements: readonly Statement[]): Outcome {
  let last: Outcome = { ok: shell.state, output: "" };
  let output = "";
  let stopsOnError = false;
  for (const { command, background } of statements) {
    const state = meet(last.ok, last.failed && stopsOnError ? asMishap(last.failed) : last.failed);
    if (!state) break;
    shell.state = state;
    last = background
      ? succeeds(shell, perhaps(subshell(shell, (inner) => run(inner, command)).output))
      : run(shell, command);
    stopsOnError = state.options.includes("errexit") && command.type === "Command";
    output += last.output;
  }
  return { ...last, output };
}

/** Nothing runs on a path that cannot be reached. */
export function runFrom(shell: Shell, state: State | undefined, node: Node): Outcome {
  if (!state) return { output: "" };
  shell.state = state;
  return run(shell, node);
}

export function run(shell: Shell, node: Node): Outcome {
  return node.type === "CompoundList"
    ? runList(shell, node.commands)
    : shell.findings.nested(() => dispatch(shell, node));
}

function dispatch(shell: Shell, node: PipelineNode | AndOr): Outcome {
  switch (node.type) {
    case "Command":
      return runCommand(shell, node);
    case "Pipeline":
      return runPipeline(shell, node);
    case "AndOr":
      return runAndOr(shell, node);
    case "If":
      return runIf(shell, node);
    case "Case":
      return runCase(shell, node);
    case "For":
    case "Select":
      return runFor(shell, node);
    case "ArithmeticFor":
      return runArithmeticFor(shell, node);
    case "While":
      return runWhile(shell, node);
    case "BraceGroup":
      return run(shell, node.body);
    case "Subshell":
      return subshell(shell, (inner) => run(inner, node.body));
    case "Coproc":
      subshell(shell, (inner) => run(inner, node.body));
      return succeeds(shell);
    case "Redirected":
      return redirected(shell, node, () => run(shell, node.command));
    case "Function": {
      const functions = new Map(shell.state.functions).set(node.name.value, [{ node, source: shell.source }]);
      return { ok: { ...shell.state, functions }, output: "" };
    }
    case "TestCommand":
    case "ArithmeticCommand":
      runSideEffects(shell, node);
      return mayFail(shell, "");
  }
}

function runPipeline(shell: Shell, { commands, prefixes, operators }: Pipeline): Outcome {
  let outcome = succeeds(shell);
  let { stdin } = shell;
  let pipe: number | undefined;
  const { findings } = shell;
  for (const [index, command] of commands.entries()) {
    const [first, piped] = [findings.programs.length, outcome.output];
    if (commands.length === 1) outcome = run(shell, command);
    else outcome = mayFail(shell, subshell({ ...shell, stdin }, (inner) => run(inner, command)).output);
    if (pipe)
      findings.mark(first, "stdin", { pipe, ...(piped !== UNKNOWN && { text: withoutMarks(piped) }) });
    pipe = index < commands.length - 1 ? findings.newPipe() : undefined;
    if (pipe) findings.mark(first, "stdout", { pipe });
    stdin = { unread: { text: operators[index] === "|&" ? UNKNOWN : outcome.output } };
  }
  const negated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return negated ? { ok: outcome.failed, failed: outcome.ok, output: outcome.output } : outcome;
}

function runAndOr(shell: Shell, { commands, operators }: AndOr): Outcome {
  let { ok, failed, output }: Outcome = { ok: shell.state, output: "" };
  for (const [index, command] of commands.entries()) {
    const onFailure = operators[index - 1] === "||";
    const [taken, around]: (State | undefined)[] = onFailure ? [failed, ok] : [ok, failed];
    if (!taken) continue;
    const { programs } = shell.findings;
    const earlier = programs.length;
    const next = runFrom(shell, taken, command);
    if (onFailure && around)
      for (const program of programs.slice(earlier)) Object.assign(program, { isFallback: true });
    ok = onFailure ? meet(around, next.ok) : next.ok;
    failed = onFailure ? next.failed : meet(around, next.failed);
    output += branchOutput(next.output, taken, around);
  }
  return { ok, failed, output };
}

function runIf(shell: Shell, node: If): Outcome {
  const branches: Outcome[] = [];
  let remaining: State | undefined = shell.state;
  let printed = "";
  for (const { clause, then } of [node, ...node.elif]) {
    const test = runFrom(shell, remaining, clause);
    branches.push(runFrom(shell, test.ok, then));
    remaining = test.failed;
    printed += test.output;
  }
  branches.push(node.else ? runFrom(shell, remaining, node.else) : { ok: remaining, output: printed });
  return oneOf(branches, printed);
}

function runCase(shell: Shell, { word, items }: Case): Outcome {
  for (const each of [word, ...items.flatMap(({ pattern }) => pattern)]) runSideEffects(shell, each);
  const { state } = shell;
  const exhaustive = items.some(({ pattern }) => pattern.some(({ text }) => text === "*"));
  const branches: Outcome[] = exhaustive ? [] : [{ ok: state, output: "" }];
  let fallsThrough: State | undefined;
  for (const { body, terminator } of items) {
    const branch = runFrom(shell, meet(state, fallsThrough), body);
    fallsThrough = terminator === ";;" ? undefined : afterwards(branch);
    branches.push(branch);
  }
  return oneOf(branches, "");
}

export function oneOf(branches: readonly Outcome[], printed: string): Outcome {
  return branches.reduce(
    (all, { ok, failed, output }) => ({
      ok: meet(all.ok, ok),
      failed: meet(all.failed, failed),
      output: perhaps(all.output + output),
    }),
    { output: printed },
  );
}
