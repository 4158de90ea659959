import type { Function as FunctionNode } from "unbash";
import type { Findings, Source } from "../findings.js";
import { type Arg, UNKNOWN } from "../text.js";

export interface Variable {
  /** One for a plain variable, none for one that is known to be unset. */
  readonly values: readonly string[];
  readonly exported?: boolean | undefined;
  readonly written?: string | undefined;
  /** Where its unknown parts come from. */
  readonly sources?: readonly Source[] | undefined;
}

export interface Definition {
  readonly node: FunctionNode;
  readonly source: string;
}

/** What a shell knows at one point of one path through the code. It is never changed, so a branch is free. */
export interface State {
  readonly cwd: string | undefined;
  /** Those that are missing are unknown. `@` holds the parameters, and DIRSTACK what pushd has saved. */
  readonly variables: ReadonlyMap<string, Variable>;
  /** Each definition that a name may have. `undefined` among them means that it may have none. */
  readonly functions: ReadonlyMap<string, readonly (Definition | undefined)[]>;
  /** From `set` and `shopt`. */
  readonly options: readonly string[];
  /**
   * Only a mishap leads here, such as a failing `cd` to a folder that exists. What follows is listed, but
   * where the paths meet again, this one makes nothing unknown.
   */
  readonly mishap?: boolean;
}

const SHARED_VARIABLES = ["TMPDIR", "TMP", "TEMP", "USER", "LOGNAME", "USERNAME", "USERPROFILE"];

export function initialState(
  findings: Findings,
  cwd: string | undefined,
  env: Readonly<Record<string, Arg>>,
): State {
  const variables = new Map<string, Variable>([
    ["HOME", { values: [findings.places.home] }],
    ["PWD", { values: [cwd ?? UNKNOWN] }],
    ["IFS", { values: [" \t\n"] }],
    ["DIRSTACK", { values: [] }],
  ]);
  for (const name of SHARED_VARIABLES) {
    const value = findings.surroundings.env[name];
    if (value) variables.set(name, { values: [value] });
  }
  for (const [name, { text, written }] of Object.entries(env)) {
    variables.set(name, { values: [text], written, exported: true });
  }
  return { cwd, variables, functions: new Map(), options: [] };
}

export const valuesOf = (state: State, name: string): readonly string[] =>
  state.variables.get(name)?.values ?? [UNKNOWN];

export const scalarOf = (state: State, name: string): string => valuesOf(state, name)[0] ?? "";

export function withVariable(state: State, name: string, variable: Variable | undefined): State {
  const variables = new Map(state.variables);
  if (variable) variables.set(name, variable);
  else variables.delete(name);
  return { ...state, variables };
}

export function assigned(
  state: State,
  name: string,
  values: readonly string[],
  sources?: readonly Source[],
): State {
  return withVariable(state, name, { values, sources, exported: state.variables.get(name)?.exported });
}

export function exportsOf(state: State): Record<string, Arg> {
  const exported: [string, Arg][] = [];
  for (const [name, variable] of state.variables) {
    const [text] = variable.values;
    if (variable.exported && text !== undefined)
      exported.push([name, { text, written: variable.written ?? `$${name}` }]);
  }
  return Object.fromEntries(exported);
}

/** What holds whichever path was taken. Returns `a` itself when `b` makes nothing in it unknown. */
export function meet(a: State | undefined, b: State | undefined): State | undefined {
  if (!a || !b || a === b) return a ?? b;
  if (!a.mishap !== !b.mishap) return a.mishap ? b : a;
  const cwd = a.cwd === b.cwd ? a.cwd : undefined;
  const variables = agreed(a.variables, b.variables);
  const functions = combined(a.functions, b.functions);
  return cwd === a.cwd && variables === a.variables && functions === a.functions
    ? a
    : { ...a, cwd, variables, functions };
}

/** By its text, since `eval` parses anew in each round of a loop. */
const isSame = (a: Definition | undefined, b: Definition | undefined): boolean =>
  a?.node.pos === b?.node.pos && a?.source === b?.source;

function combined(a: State["functions"], b: State["functions"]): State["functions"] {
  if (a === b) return a;
  const grown = [...new Set([...a.keys(), ...b.keys()])].flatMap((name) => {
    const known = a.get(name) ?? [undefined];
    const others = (b.get(name) ?? [undefined]).filter((other) => !known.some((one) => isSame(one, other)));
    return others.length > 0 ? [[name, [...known, ...others]] as const] : [];
  });
  return grown.length === 0 ? a : new Map([...a, ...grown]);
}

function agreed(a: State["variables"], b: State["variables"]): State["variables"] {
  if (a === b) return a;
  const kept = [...a].filter(([name, variable]) => {
    const other = b.get(name);
    return other === variable || other?.values.join("\0") === variable.values.join("\0");
  });
  return kept.length === a.size ? a : new Map(kept);
}
