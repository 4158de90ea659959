import type { ParameterDefaultOperation, ParameterExpansionPart, ParameterOperation } from "unbash";
import { hasWildcard, matcher, unescapePattern } from "../pattern.js";
import { firstMark, isFound, isKnown, SOME_FILE, UNKNOWN } from "../text.js";
import type { Shell } from "./shell.js";
import { assigned, valuesOf } from "./state.js";
import { expandPattern, expandText, runSideEffects } from "./words.js";

/** Trimming tries every cut, so it is kept to values that could be paths. */
const LONGEST_TRIMMED = 1000;

/** `$name`, `$1`, `$@` or `${name[index]}`: one value, or one for each element. */
export function parameterValues(
  shell: Shell,
  name: string,
  index: string | undefined,
  quoted: boolean,
): readonly string[] {
  const values = elements(shell, name, index);
  const variable = shell.state.variables.get(name);
  shell.findings.sources.push(...(variable ? (variable.sources ?? []) : [name]));
  if (name === "@" || index === "@") return values;
  return quoted || values.length === 0 ? [values.join(" ")] : values;
}

export function expandParameter(
  shell: Shell,
  part: ParameterExpansionPart,
  quoted: boolean,
): readonly string[] {
  const { parameter, prefix, index, operation } = part;
  if (index) runSideEffects(shell, index);
  const [values, sources] = shell.findings.traced(() =>
    prefix ? [UNKNOWN] : parameterValues(shell, parameter, index?.text, quoted),
  );
  const isWhole = !operation || (operation.type === "Default" && !operation.operator.endsWith("+"));
  if (isWhole) shell.findings.sources.push(...sources);
  if (!operation) return values;
  if (operation.type === "Default") return withDefault(shell, part, operation, values);
  return values.map(editOf(shell, operation));
}

/** Empty when the parameter is unset. */
function elements({ state }: Shell, name: string, index = "0"): readonly string[] {
  if (name === "@" || name === "*") return valuesOf(state, "@");
  const positional = /^[1-9]\d*$/.test(name);
  const values = valuesOf(state, positional ? "@" : name);
  if (index === "@" || index === "*") return values;
  const at = positional ? Number(name) - 1 : /^\d+$/.test(index) ? Number(index) : undefined;
  // An unknown element may be any number of them, which moves those after it.
  if (at === undefined || values.slice(0, at).includes(UNKNOWN)) return [UNKNOWN];
  return values.slice(at, at + 1);
}

function withDefault(
  shell: Shell,
  { parameter, index }: ParameterExpansionPart,
  { operator, operand }: ParameterDefaultOperation,
  values: readonly string[],
): readonly string[] {
  if (operator.endsWith("?")) return values;
  const unknown = values.includes(UNKNOWN);
  // `${TMPDIR:-/tmp}` is a temp folder either way.
  const missing = unknown
    ? parameter === "TMPDIR"
    : operator.startsWith(":")
      ? values.join("") === ""
      : elements(shell, parameter, index?.text).length === 0;
  if (unknown && !missing) {
    runSideEffects(shell, operand);
    return [UNKNOWN];
  }
  if (missing === operator.endsWith("+")) return missing ? [""] : values;
  const text = expandText(shell, operand);
  if (operator.endsWith("=")) shell.state = assigned(shell.state, parameter, [text]);
  // Quotes inside the operand decide how it splits, and they are gone by now.
  return [/["'\\]/.test(operand.text) && /[\s*?[]/.test(text) ? UNKNOWN : text];
}

function editOf(shell: Shell, operation: ParameterOperation): (value: string) => string {
  if (operation.type === "Remove") {
    const pattern = expandPattern(shell, operation.operand);
    if (isKnown(pattern) && !pattern.includes("("))
      return (value) => trim(shell, value, operation.operator, pattern);
  } else if (operation.type === "Replace") {
    const pattern = expandPattern(shell, operation.pattern);
    const replacement = expandText(shell, operation.replacement);
    const plain = pattern && isKnown(pattern) && !hasWildcard(pattern) && !/[&(]/.test(pattern + replacement);
    if (plain)
      return (value) =>
        isKnown(value) ? replace(value, operation.operator, unescapePattern(pattern), replacement) : UNKNOWN;
  } else runSideEffects(shell, operation);
  return () => UNKNOWN;
}

function trim({ findings }: Shell, value: string, operator: string, pattern: string): string {
  // A found file without its extension is still in the same folder.
  if (isFound(value) && operator === "%" && /^\.[^/]*$/.test(pattern))
    return value.slice(0, firstMark(value)) + SOME_FILE;
  if (!isKnown(value) || value.length > LONGEST_TRIMMED) return UNKNOWN;
  findings.spend(value.length ** 2 / 2000);
  const matches = matcher(pattern);
  const fromStart = operator.startsWith("#");
  for (let tried = 0; tried <= value.length; tried++) {
    const length = operator.length === 2 ? value.length - tried : tried;
    const cut = fromStart ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (matches(fromStart ? head : tail)) return fromStart ? tail : head;
  }
  return value;
}

function replace(value: string, operator: string, old: string, replacement: string): string {
  if (operator === "/#") return value.startsWith(old) ? replacement + value.slice(old.length) : value;
  if (operator === "/%") return value.endsWith(old) ? value.slice(0, -old.length) + replacement : value;
  return operator === "//" ? value.replaceAll(old, () => replacement) : value.replace(old, () => replacement);
}
