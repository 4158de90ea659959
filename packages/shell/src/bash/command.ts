import { among, lookUp } from "@nerviz/basics";
import type { Assignment, Command } from "unbash";
import { Files } from "../files.js";
import { LIMITS } from "../limits.js";
import { dirname } from "../paths.js";
import { behaviourOf, recordProgram, startProgram } from "../programs/start.js";
import { type Arg, perhaps, UNKNOWN } from "../text.js";
import { assign, assignedValues, DECLARERS } from "./assignments.js";
import { BUILTINS } from "./builtins.js";
import { redirected } from "./redirects.js";
import { runChildShell, withSource } from "./script.js";
import { afterwards, mayFail, type Outcome, type Shell, succeeds, takeInput } from "./shell.js";
import { assigned, type Definition, exportsOf, meet, type State, withVariable } from "./state.js";
import { oneOf, run } from "./statements.js";
import { expandWord } from "./words.js";

/** They leave standard input for the next command. */
const NO_INPUT = "echo pwd mkdir mktemp touch rm cp mv ln chmod";

export function runCommand(shell: Shell, node: Command): Outcome {
  const prefix = node.prefix.filter((item) => item.type === "Assignment");
  const [argv, sources] = shell.findings.traced(() => expandArguments(shell, node));
  if (argv.length === 0) {
    for (const assignment of prefix) assign(shell, assignment);
    // `$(< file)` prints the file.
    const output = node.redirects.some(({ operator }) => operator === "<") ? UNKNOWN : "";
    const mayGoWrong = /\$\((?!mktemp|pwd|dirname|basename)|`/.test(shell.source.slice(node.pos, node.end));
    return redirected(shell, node, () => (mayGoWrong ? mayFail(shell, output) : succeeds(shell, output)));
  }
  return redirected(shell, node, () =>
    withPrefix(shell, prefix, () => {
      const { state, findings } = shell;
      const first = findings.programs.length;
      const outcomes = (state.functions.get(argv[0]?.text ?? "") ?? [undefined]).map((definition) => {
        shell.state = state;
        return definition ? callFunction(shell, definition, argv) : runProgram(shell, argv, node);
      });
      // A wrapper hands its arguments on.
      for (const program of sources.length > 0 ? findings.programs.slice(first) : []) {
        const isTaker = program.unresolved.length > 0 || program.argv.includes("/dev/fd/63");
        if (isTaker && !program.expands) Object.assign(program, { expands: sources });
      }
      return (outcomes.length === 1 && outcomes[0]) || oneOf(outcomes, "");
    }),
  );
}

function expandArguments(shell: Shell, { name, args }: Command): Arg[] {
  const program = name ? expandWord(shell, name, LIMITS.foldersInPassing) : [];
  const familiar = program[0] && (behaviourOf(program[0]) || shell.state.functions.has(program[0].text));
  const folders =
    familiar || name?.text === "command" || name?.text === "exec" ? LIMITS.folders : LIMITS.foldersInPassing;
  const declares = among(DECLARERS, name?.text ?? "");
  return program.concat(
    args.flatMap((arg) => {
      if (arg.type === "Word") return expandWord(shell, arg, folders);
      if (declares) return { text: arg.name, written: arg.text };
      return { text: `${arg.name}=${assignedValues(shell, arg).join(" ")}`, written: arg.text };
    }),
  );
}

/** A builtin or a program on disk, never a function. */
export function runProgram(shell: Shell, argv: readonly Arg[], node: Command): Outcome {
  const { findings, state } = shell;
  const name = argv[0]?.text ?? "";
  const files = new Files(findings, state.cwd, shell.source.slice(node.pos, node.end));
  const process = { findings, files, env: exportsOf(state), shell: runChildShell };
  const builtin = lookUp(BUILTINS, name);
  if (builtin) {
    recordProgram(argv, process);
    return builtin(shell, argv.slice(1), { name, node, files });
  }
  const reliable = isReliable(
    argv.map(({ text }) => text),
    files,
  );
  const output = startProgram(argv, {
    ...process,
    stdin: among(NO_INPUT, name) ? { text: UNKNOWN } : takeInput(shell),
  });
  return reliable ? succeeds(shell, output) : mayFail(shell, output);
}

/** Whether its failure is a mishap: scripts go on after `mkdir -p out && cd out` as if it had worked. */
function isReliable([name = "", first = "", ...rest]: readonly string[], files: Files): boolean {
  if (name === "rm") return among("-rf -fr -Rf", first);
  if (name !== "mkdir") return among("echo pwd mktemp", name);
  if (first === "-p") return rest.every((path) => files.kind(path) !== "file");
  return [first, ...rest].every((path) => !files.kind(path) && files.kind(dirname(path)) === "folder");
}

/** `NAME=value command`: the variables hold for this command alone. */
function withPrefix(shell: Shell, prefix: readonly Assignment[], work: () => Outcome): Outcome {
  if (prefix.length === 0) return work();
  const hidden = new Map(prefix.map(({ name }) => [name, shell.state.variables.get(name)]));
  for (const assignment of prefix) assign(shell, assignment, true);
  const { ok, failed, output } = work();
  return { ok: restored(ok, hidden), failed: restored(failed, hidden), output };
}

function callFunction(shell: Shell, { node, source }: Definition, argv: readonly Arg[]): Outcome {
  const name = node.name.value;
  // A function that calls itself is followed once more, knowing nothing that could differ from call to call.
  const depth = shell.frames.filter((frame) => frame.name === name).length;
  if (depth > 1) return mayFail(shell);
  const hidden = new Map([["@", shell.state.variables.get("@")]]);
  const parameters = depth === 0 ? argv.slice(1).map(({ text }) => text) : [UNKNOWN];
  const state = assigned(shell.state, "@", parameters);
  const inner: Shell = { ...shell, state, jumps: [], frames: [...shell.frames, { name, hidden }] };
  const outcome = withSource(inner, source, () => run(inner, node.body));
  let returned: State | undefined;
  for (const jump of inner.jumps) {
    if (jump.kind === "exit") shell.jumps.push(jump);
    else returned = meet(returned, jump.state);
  }
  if (!returned)
    return { ...outcome, ok: restored(outcome.ok, hidden), failed: restored(outcome.failed, hidden) };
  const end = restored(meet(afterwards(outcome), returned), hidden);
  return { ok: end, failed: end, output: perhaps(outcome.output) };
}

function restored(state: State | undefined, hidden: Shell["frames"][number]["hidden"]): State | undefined {
  return (
    state && [...hidden].reduce((result, [name, variable]) => withVariable(result, name, variable), state)
  );
}
