import { type Arg, derive, literal } from "./text.js";

/**
 * A program's options, as words with spaces between them. `o|output=` gives the spellings of one option, of
 * which the last is its name. `=` says that it takes a value, `==` two, and `?` one only if it is attached.
 * Between the words `[` and `]`, each takes a value. One that is not listed has none. Three words say how the program parses:
 *
 * - `+`: the first operand ends the options.
 * - `~`: a long option may be shortened to a unique prefix.
 * - `-`: long options have one dash, and letters do not cluster.
 */
export type OptionSpec = string;

interface Option {
  readonly name: string;
  readonly takes: string;
}

export interface Given {
  readonly name: string;
  readonly value: Arg | undefined;
}

export class Options {
  readonly given: Given[] = [];
  readonly operands: Arg[] = [];
  /** How many operands come before `--`, if there is one. */
  separator: number | undefined;

  has(...names: string[]): boolean {
    return this.given.some(({ name }) => names.includes(name));
  }

  values(...names: string[]): string[] {
    return this.given.flatMap(({ name, value }) => (value && names.includes(name) ? [value.text] : []));
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1);
  }

  /** The operands' texts. */
  get words(): string[] {
    return this.operands.map(({ text }) => text);
  }
}

export function parseOptions(args: readonly Arg[], spec: OptionSpec): Options {
  const options = new Options();
  const table = args.some(isOption) ? tableOf(spec) : new Map<string, Option>();
  let next = 0;

  const give = ({ name, takes }: Option, attached: Arg | undefined): void => {
    options.given.push({ name, value: attached ?? (takes.startsWith("=") ? args[next++] : undefined) });
    if (takes === "==") options.given.push({ name, value: args[next++] });
  };
  const giveLong = (arg: Arg): void => {
    const [spelling = "", ...value] = arg.text.slice(arg.text.startsWith("--") ? 2 : 1).split("=");
    give(findLong(table, spelling), value.length > 0 ? derive(arg, value.join("=")) : undefined);
  };
  const giveCluster = (arg: Arg): void => {
    for (let at = 1; at < arg.text.length; at++) {
      const option = table.get(arg.text.charAt(at)) ?? { name: arg.text.charAt(at), takes: "" };
      const rest = option.takes && arg.text.slice(at + 1);
      give(option, rest ? derive(arg, rest) : undefined);
      if (rest) return;
    }
  };

  let ended = false;
  for (let arg = args[next++]; arg; arg = args[next++]) {
    if (ended || !isOption(arg)) {
      options.operands.push(arg);
      ended ||= table.has("+");
    } else if (arg.text === "--") {
      options.separator = options.operands.length;
      ended = true;
    } else if (arg.text.startsWith("--") || table.has("-")) giveLong(arg);
    else giveCluster(arg);
  }
  return options;
}

/** The same for words that are plain text. */
export function parseArguments(words: readonly string[], spec: OptionSpec): Options {
  return parseOptions(words.map(literal), spec);
}

const isOption = ({ text }: Arg): boolean => text.length > 1 && text.startsWith("-");

function findLong(table: ReadonlyMap<string, Option>, spelling: string): Option {
  const exact = table.get(spelling);
  if (exact || !table.has("~")) return exact ?? { name: spelling, takes: "" };
  const longer = [...table].filter(([long]) => long.startsWith(spelling));
  const [only, ...others] = new Set(longer.map(([, option]) => option));
  return only && others.length === 0 ? only : { name: spelling, takes: "" };
}

const wordsOf = (spec: OptionSpec): string[] => spec.replaceAll("\n", " ").split(" ").filter(Boolean);

const tables = new Map<OptionSpec, Map<string, Option>>();

function tableOf(spec: OptionSpec): Map<string, Option> {
  const known = tables.get(spec);
  if (known) return known;
  const table = new Map<string, Option>();
  let isInBrackets = false;
  for (const word of wordsOf(spec)) {
    if (word === "[" || word === "]") {
      isInBrackets = word === "[";
      continue;
    }
    const end = word.endsWith("?") ? word.length - 1 : `${word}=`.indexOf("=");
    const spellings = word.slice(0, end).split("|");
    const option = { name: spellings.at(-1) ?? "", takes: isInBrackets ? "=" : word.slice(end) };
    for (const spelling of spellings) table.set(spelling, option);
  }
  tables.set(spec, table);
  return table;
}
