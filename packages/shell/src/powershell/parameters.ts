import type { Arg } from "../text.js";

/** The values of each parameter that is given. A switch has none. */
export type Bound = ReadonlyMap<string, readonly string[]>;

/** Gives each argument to its parameter: by a prefix of the name, or else by position. */
export function bind(args: readonly (readonly Arg[])[], parameters: readonly string[], home: string): Bound {
  const bound = new Map<string, readonly string[]>();
  const values = (list: readonly Arg[] = []): string[] =>
    list.map(({ text }) => text.replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => home));
  const pending = [...args];
  const positional: string[][] = [];
  for (let list = pending.shift(); list; list = pending.shift()) {
    const [, given, attached] =
      (list[0]?.written.startsWith("-") && /^-(\w+)(?::(.+))?/s.exec(list[0].text)) || [];
    if (given === undefined) {
      positional.push(values(list));
      continue;
    }
    // `rm -rf` is an error in PowerShell, but it shows what was meant.
    const typed = given.toLowerCase().replace(/^(rf|fr)$/, "recurse");
    const parameter = parameters.find((candidate) => candidate.startsWith(typed)) ?? typed;
    const name = parameter.replace(/[@=]$/, "").replace("filepath", "path");
    if (/[@=]$/.test(parameter))
      bound.set(name, values(attached ? [{ text: attached, written: "" }] : pending.shift()));
    else if (!/:\$false$/i.test(list[0]?.written ?? "")) bound.set(name, []);
  }
  for (const name of parameters
    .filter((parameter) => parameter.endsWith("@"))
    .map((parameter) => parameter.slice(0, -1))) {
    const list =
      bound.has(name) || (name === "path" && bound.has("literalpath")) ? undefined : positional.shift();
    if (list) bound.set(name, list);
  }
  return bound;
}
