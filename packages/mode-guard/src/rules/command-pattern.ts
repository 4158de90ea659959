// A pattern such as `npm install` or `rm -rf`, held against a parsed program.
import { resolve } from "node:path";
import type { Program } from "@nerviz/core";
import { matchesWildcard } from "../wildcard.js";

/** Other names of a subcommand, from each program's manual. */
const ALIASES: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>> = {
  npm: {
    install: ["i", "add", "in", "ins", "inst", "isntall"],
    uninstall: ["un", "unlink", "remove", "rm", "r"],
    update: ["up", "upgrade"],
    test: ["t", "tst"],
    run: ["run-script"],
    exec: ["x"],
  },
  pnpm: { install: ["i"], remove: ["rm", "uninstall", "un"], update: ["up", "upgrade"], test: ["t", "tst"] },
  bun: { install: ["i"], add: ["a"], remove: ["rm"] },
};
/** After a flag, a word may be its value. These never are. */
const NEVER_VALUES = ["run", "exec", "help"];
/** Not `/*` or `./*`, which every path would match once it is absolute. */
const NAMES_A_FOLDER = /^(\.\/)?[^/*]*[^/*.]\/./;
const RUNS_A_SCRIPT = ["pdb", "cProfile", "profile", "trace"];

/** The pattern's plain words must be the first operands, in order. Its flags may stand anywhere. */
export function isCallOf(program: Program, pattern: string, root = "."): boolean {
  const [wanted = "", ...words] = pattern.split(/\s+/);
  const wantedName = plainName(wanted.replace(/^.*[\\/]/, ""));
  return readingsOf(program, words).some(([name = "", ...args]) => {
    if (!matchesWildcard(plainName(name), wantedName)) return false;
    const operands = words.filter((word) => !isFlag(word));
    return (
      words.filter(isFlag).every((flag) => hasFlag(program, flag)) &&
      startsWith(args, operands, plainName(name), isFileIn(program.cwd ?? root, root))
    );
  });
}

export function hasArguments(program: Program, words: string): boolean {
  return words
    .split(/\s+/)
    .every((word) =>
      isFlag(word) ? hasFlag(program, word) : program.argv.slice(1).some((arg) => matchesWildcard(arg, word)),
    );
}

/** `python -m pip install` is `pip install` too, and `git -C . ci` is `git commit`. */
function readingsOf({ name, argv, git }: Program, pattern: readonly string[]): (readonly string[])[] {
  if (git) return [[name, git.command, ...git.operands, ...git.paths]];
  const module = plainName(name) === "python" ? argv.indexOf("-m") : -1;
  if (module < 0) return [[name, ...argv.slice(1)]];
  // What follows the module's name is no script of Python's: `python -m mypy a.py` does not run `a.py`.
  const isWhole = pattern.includes("-m") || RUNS_A_SCRIPT.includes(argv[module + 1] ?? "");
  return [[name, ...argv.slice(1, isWhole ? undefined : module + 2)], argv.slice(module + 1)];
}

type Match = (arg: string, operand: string) => boolean;

/** An operand that names a folder may be a path from the project's root, however the command spells it. */
function isFileIn(cwd: string, root: string): Match {
  return (arg, operand) =>
    NAMES_A_FOLDER.test(operand) && matchesWildcard(resolve(cwd, arg), resolve(root, operand));
}

function startsWith(
  args: readonly string[],
  operands: readonly string[],
  name: string,
  isFile: Match,
): boolean {
  const aliases = Object.entries(Object.hasOwn(ALIASES, name) ? (ALIASES[name] ?? {}) : {});
  const spelledOut = (word: string): string =>
    aliases.find(([, others]) => others.includes(word))?.[0] ?? word;
  let matched = 0;
  for (const [index, arg] of args.entries()) {
    const operand = operands[matched];
    if (operand === undefined) break;
    if (isFlag(arg)) continue;
    const isMatch =
      matched === 0 ? matchesWildcard(spelledOut(arg), spelledOut(operand)) : matchesWildcard(arg, operand);
    const flag = args[index - 1] ?? "";
    if (isMatch || isFile(arg, operand)) matched++;
    else if (!isFlag(flag) || flag.includes("=") || NEVER_VALUES.includes(arg)) return false;
  }
  return matched === operands.length;
}

function hasFlag({ argv, git }: Program, flag: string): boolean {
  if (git && Object.hasOwn(git.options, flag.replace(/^--/, ""))) return true;
  const values = Object.values(git?.options ?? {}).flat();
  const flags = argv
    .slice(1, argv.includes("--") ? argv.indexOf("--") : undefined)
    .filter((arg) => isFlag(arg) && !values.includes(arg));
  if (flags.some((arg) => matchesWildcard(arg, flag) || arg.startsWith(`${flag}=`))) return true;
  // `-rf` is also `-fr`, and `-r -f`.
  const letters = flags.filter((arg) => /^-[a-z]{1,4}$/i.test(arg)).join("");
  return /^-[a-z]{1,3}$/i.test(flag) && [...flag].every((letter) => letters.includes(letter));
}

function isFlag(word: string): boolean {
  return /^-./.test(word);
}

function plainName(name: string): string {
  return name.replace(/^(python|pip)[\d.]+$/, "$1");
}
