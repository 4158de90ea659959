import { lookUp } from "@nerviz/basics";
import { type Given, type Options, parseOptions } from "../options.js";
import { type Arg, show } from "../text.js";
import type { GitCall } from "../types.js";
import { DIFF_OPTIONS, GIT_OPTIONS, PARTIAL_OPTIONS } from "./option-tables.js";

const FORCED_BRANCH_ACTIONS = { D: "delete", M: "move", C: "copy" };

/** Of an option and its negation, only the later is kept. */
export function parseGitOptions(command: string, args: readonly Arg[]): Options {
  const complete = lookUp(GIT_OPTIONS, command);
  const spec = complete
    ? `~ ${complete} ${negations(complete, args)}`
    : (lookUp(PARTIAL_OPTIONS, command) ?? DIFF_OPTIONS);
  const options = parseOptions(args, spec);
  const seen = new Set<string>();
  let kept: Given[] = [];
  for (const given of options.given.splice(0)) {
    const forced = command === "branch" && lookUp(FORCED_BRANCH_ACTIONS, given.name);
    for (const name of forced ? [forced, "force"] : [given.name]) {
      if (seen.has(opposite(name))) kept = kept.filter((earlier) => earlier.name !== opposite(name));
      seen.add(name);
      kept.push({ ...given, name });
    }
  }
  for (const given of kept) options.given.push(given);
  return options;
}

export function describeOptions({
  given,
  operands,
  separator,
}: Options): Pick<GitCall, "options" | "operands" | "paths"> {
  const values = new Map<string, string[]>(given.map(({ name }) => [name, []]));
  for (const { name, value } of given) if (value) values.get(name)?.push(show(value));
  const words = operands.map(show);
  return {
    options: Object.fromEntries(values),
    operands: words.slice(0, separator),
    paths: words.slice(separator ?? words.length),
  };
}

const opposite = (name: string): string => (name.startsWith("no-") ? name.slice(3) : `no-${name}`);

/** Git accepts the opposite of each long option, and a prefix of that too: `--no-forc`, or `--veri` for `--verify`. */
function negations(spec: string, args: readonly Arg[]): string {
  if (!args.some(({ text }) => text.startsWith("--no-") || text.startsWith("--ver"))) return "";
  const names = new Set(spec.match(/[\w-]{2,}/g));
  return [...names]
    .map(opposite)
    .filter((name) => !names.has(name))
    .join(" ");
}
