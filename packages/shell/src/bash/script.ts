import { lineFinder } from "@nerviz/basics";
import type { ParsedScript } from "unbash";
import { parse } from "unbash";
import type { Process } from "../call.js";
import type { Findings } from "../findings.js";
import { tooDeep } from "../limits.js";
import { isKnown, perhaps, UNKNOWN } from "../text.js";
import { afterwards, mayFail, type Outcome, type Shell } from "./shell.js";
import { assigned, initialState, meet, type State } from "./state.js";
import { runList } from "./statements.js";

export function runBash(command: string, findings: Findings): void {
  const script = parse(command);
  const shell = newShell(findings, initialState(findings, findings.places.cwd, {}), command);
  checkSyntax(shell, script);
  subshell(shell, (inner) => runList(inner, script.commands));
}

/** `bash -c`: only exported variables reach it. */
export const runChildShell: Process["shell"] = (code, [name = "bash", ...parameters], parent) => {
  const { findings, files, env, stdin } = parent;
  const state = assigned(assigned(initialState(findings, files.cwd, env), "0", [name]), "@", parameters);
  const shell = { ...newShell(findings, state, code), stdin: { unread: stdin } };
  return subshell(shell, (inner) => runCode(inner, code, () => files.unknown())).output;
};

/** Code that is only text to the line itself. As much of it is followed as can be read. */
export function runCode(shell: Shell, code: string, unreadable: () => void): Outcome {
  shell.findings.spend(code.length / 100);
  const script = parse(code);
  checkNesting(script);
  const { programs } = shell.findings;
  const first = programs.length;
  const outcome =
    code === UNKNOWN ? mayFail(shell) : withSource(shell, code, () => runList(shell, script.commands));
  // An unknown argument is like any other. An unknown command may be anything.
  const hidesCommands = !isKnown(code) && programs.slice(first).some(({ name }) => name === "");
  if (code === UNKNOWN || hidesCommands || script.errors?.length) unreadable();
  return outcome;
}

/** The output of `$(...)` or `<(...)`. Bash parses backticks and heredocs late, so errors there stop nothing else. */
export function runSubstitution(shell: Shell, script: ParsedScript | undefined, parsedLate: boolean): string {
  if (!script) throw tooDeep();
  if (parsedLate) checkNesting(script);
  else checkSyntax(shell, script);
  if (script.errors?.length && parsedLate) return UNKNOWN;
  const { findings } = shell;
  const [first, pipe] = [findings.programs.length, findings.newPipe()];
  const [{ output }] = findings.traced(() =>
    subshell({ ...shell, source: script.source ?? shell.source }, (inner) => runList(inner, script.commands)),
  );
  findings.mark(first, "stdout", { pipe });
  findings.sources.push(pipe);
  return output;
}

/** Runs something whose changes of folder and variables end with it. */
export function subshell(shell: Shell, run: (inner: Shell) => Outcome): Outcome {
  const inner: Shell = {
    ...shell,
    jumps: [],
    traps: [],
    frames: shell.frames.map(({ name }) => ({ name, hidden: new Map() })),
  };
  const outcome = run(inner);
  const end = inner.jumps.reduce((state, jump) => meet(state, jump.state), afterwards(outcome));
  for (const code of inner.traps.splice(0)) {
    inner.state = end ?? shell.state;
    runCode(inner, code, () => shell.findings.addUnknown(code));
  }
  const left = inner.jumps.length > 0;
  const resume = (state: State | undefined): State | undefined => {
    if (left) return shell.state;
    return state && (state.mishap ? { ...shell.state, mishap: true } : shell.state);
  };
  const certain = inner.jumps.every(({ state }) => state.mishap);
  return {
    ok: resume(outcome.ok),
    failed: resume(outcome.failed),
    output: certain ? outcome.output : perhaps(outcome.output),
  };
}

export function withSource<T>(shell: Shell, source: string, run: () => T): T {
  const outer = shell.source;
  shell.source = source;
  const result = run();
  shell.source = outer;
  return result;
}

function newShell(findings: Findings, state: State, source: string): Shell {
  return { findings, state, source, stdin: { unread: { text: UNKNOWN } }, jumps: [], traps: [], frames: [] };
}

function checkSyntax({ findings, source }: Shell, script: ParsedScript): void {
  checkNesting(script);
  const [error] = script.errors ?? [];
  if (!error || findings.problem) return;
  findings.isMalformed = true;
  findings.problem = `It has a syntax error on line ${lineFinder(source)(error.pos)}: ${error.message}.`;
}

function checkNesting({ errors }: ParsedScript): void {
  if (errors?.some(({ message }) => message.includes("nesting depth"))) throw tooDeep();
}
