// A pattern such as `npm install` or `rm -rf`, held against a parsed program.
import { resolve } from "node:path";
import { matchesWildcard } from "@nerviz/basics";
import type { Program } from "../types.js";
import { flagSpellings, plainName, readingsOf, subcommandSpellings } from "./spellings.js";

/** After a flag, a word may be its value. These never are. */
const NEVER_VALUES = ["run", "exec", "help"];
/** Not `/*` or `./*`, which every path would match once it is absolute. */
const NAMES_A_FOLDER = /^(\.\/)?[^/*]*[^/*.]\/./;

/** Why a pattern could never match, if so. */
export function commandProblem(pattern: string): string | undefined {
  return /(^|\s)(\|\|?|&&|;|>>?)(\s|$)/.test(pattern)
    ? "has a pipe, a list or a redirection, but is matched against one program at a time. Name that program."
    : undefined;
}

/** The pattern's plain words must be the first operands, in order. Its flags may stand anywhere. */
export function isCallOf(program: Program, pattern: string, root = "."): boolean {
  const [first = "", ...rest] = pattern.replaceAll("\t", " ").split(" ").filter(Boolean);
  const [wanted = "", ...words] = [...plainName(first), ...rest];
  const operands = words.filter((word) => !isFlag(word));
  return readingsOf(program, words).some(
    ([name = "", ...args]) =>
      matchesWildcard(name, wanted) &&
      startsWith(args, operands, name, isFileIn(program.cwd ?? root, root)) &&
      words.filter(isFlag).every((flag) => hasFlag(program, flag, [name, ...operands])),
  );
}

export function hasArguments(program: Program, words: string): boolean {
  const [command = []] = readingsOf(program);
  return words
    .split(/\s+/)
    .every((word) =>
      isFlag(word)
        ? hasFlag(program, word, command)
        : program.argv.slice(1).some((arg) => matchesWildcard(arg, word)),
    );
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
  isSubcommand = true,
): boolean {
  const [operand, ...later] = operands;
  if (operand === undefined) return true;
  for (const [index, arg] of args.entries()) {
    if (isFlag(arg)) continue;
    const spellings = isSubcommand ? subcommandSpellings(name, arg) : [arg];
    const isMatch = spellings.some((each) => matchesWildcard(each, operand)) || isFile(arg, operand);
    if (isMatch && startsWith(args.slice(index + 1), later, name, isFile, false)) return true;
    const flag = args[index - 1] ?? "";
    if (!isFlag(flag) || flag.includes("=") || NEVER_VALUES.includes(arg)) return false;
  }
  return false;
}

function hasFlag({ argv, git }: Program, flag: string, command: readonly string[]): boolean {
  const values = Object.values(git?.options ?? {}).flat();
  const flags = argv
    .slice(1, argv.includes("--") ? argv.indexOf("--") : undefined)
    .filter((arg) => isFlag(arg) && !values.includes(arg));
  const letters = flags.filter((arg) => /^-[a-z]{1,4}$/i.test(arg)).join("");
  const isGiven = (spelling: string): boolean =>
    Object.hasOwn(git?.options ?? {}, spelling.replace(/^--/, "")) ||
    flags.some((arg) => matchesWildcard(arg, spelling) || arg.startsWith(`${spelling}=`)) ||
    (spelling.length === 2 && letters.includes(spelling.charAt(1)));
  const isGivenSomehow = (each: string): boolean => flagSpellings(command, each).some(isGiven);
  // `-rf` is also `-fr`, and `-r --force`.
  const isCluster = /^-[a-z]{2,3}$/i.test(flag);
  return (
    isGivenSomehow(flag) || (isCluster && [...flag.slice(1)].every((letter) => isGivenSomehow(`-${letter}`)))
  );
}

function isFlag(word: string): boolean {
  return /^-./.test(word);
}
