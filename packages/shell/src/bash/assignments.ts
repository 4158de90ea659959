import type { Assignment } from "unbash";
import { LIMITS } from "../limits.js";
import { parseOptions } from "../options.js";
import { isKnown, UNKNOWN } from "../text.js";
import type { Builtin } from "./builtins.js";
import { mayFail, type Shell, succeeds, takeInput } from "./shell.js";
import { assigned, scalarOf, valuesOf, withVariable } from "./state.js";
import { expandText, expandWord, runSideEffects } from "./words.js";

export const DECLARERS = "export declare typeset local readonly";

export function assignedValues(shell: Shell, { value }: Assignment): string[] {
  if (value.type === "Word") return [expandText(shell, value)];
  const values = value.elements.flatMap((word) => expandWord(shell, word, LIMITS.folders));
  return value.elements.some(({ text }) => /^\[.*\]=/.test(text))
    ? [UNKNOWN]
    : values.map(({ text }) => text);
}

export function assign(shell: Shell, assignment: Assignment, exports = false): void {
  const { name, value, append, index, text } = assignment;
  let [values, sources] = shell.findings.traced(() => assignedValues(shell, assignment));
  const old = valuesOf(shell.state, name);
  if (index) {
    runSideEffects(shell, index);
    values = [UNKNOWN];
  } else if (value.type === "Word") values = [(append ? (old[0] ?? "") : "") + values[0], ...old.slice(1)];
  else if (append) values = [...old, ...values];
  shell.findings.spend((shell.state.variables.size + values.length) / 200);
  const exported = exports || shell.state.variables.get(name)?.exported;
  shell.state = withVariable(shell.state, name, {
    values,
    sources,
    exported,
    written: text.slice(text.indexOf("=") + 1),
  });
}

export const declare: Builtin = (shell, args, { name: builtin, node }) => {
  const options = parseOptions(args, "+");
  if (options.has("f", "F", "p")) return mayFail(shell);
  const frame =
    builtin === "export" || builtin === "readonly" || options.has("g") ? undefined : shell.frames.at(-1);
  for (const { text, written } of options.operands) {
    const [, name = "", value] = /^(\w*)(?:=(.*))?/s.exec(text) ?? [];
    const assignment = node.args.find((arg) => arg.type === "Assignment" && arg.text === written);
    if (frame && !frame.hidden.has(name)) frame.hidden.set(name, shell.state.variables.get(name));
    if (value !== undefined) shell.state = assigned(shell.state, name, [value]);
    else if (assignment?.type === "Assignment") assign(shell, assignment);
    else if (frame) shell.state = assigned(shell.state, name, []);
    // References, numbers, maps and forced letter case all make the value another than the one written.
    const changesValue = builtin !== "export" && options.has("n", "i", "A", "l", "u");
    const variable = shell.state.variables.get(name);
    const exported = builtin === "export" ? !options.has("n") : options.has("x") || variable?.exported;
    const values = changesValue || !variable ? [UNKNOWN] : variable.values;
    shell.state = withVariable(shell.state, name, { ...variable, values, exported });
  }
  return succeeds(shell);
};

export const unset: Builtin = (shell, args) => {
  const options = parseOptions(args, "+");
  for (const word of options.words) {
    const [name = "", index] = word.split("[");
    const functions = new Map(shell.state.functions);
    if (!options.has("f")) shell.state = withVariable(shell.state, name, index ? undefined : { values: [] });
    else if (functions.delete(name)) shell.state = { ...shell.state, functions };
  }
  return succeeds(shell);
};

export const read: Builtin = (shell, args) => {
  const options = parseOptions(args, "+ a= d= i= n= N= p= t= u=");
  const names = options.words.length > 0 ? options.words : ["REPLY"];
  const [line = ""] = takeInput(shell).text.split("\n");
  const separators = scalarOf(shell.state, "IFS");
  const plain =
    !options.has("a", "n", "N", "u") && !options.value("d") && (options.has("r") || !line.includes("\\"));
  const whole = plain && names.length === 1 && isKnown(separators);
  for (const name of [...names, ...options.values("a")]) {
    const value = whole ? (separators.includes(" ") ? line.trim() : line) : UNKNOWN;
    // The last name takes the rest of the line.
    shell.state = assigned(shell.state, name, [value], name === names.at(-1) ? [0] : undefined);
  }
  return mayFail(shell, "");
};

/** For builtins that set variables to something unknown: forgets each that is named. */
export const forget: Builtin = (shell, args) => {
  for (const name of args.flatMap(({ text }) => text.match(/[a-z_]\w*/gi) ?? [])) {
    shell.state = withVariable(shell.state, name, undefined);
  }
  return mayFail(shell, "");
};
