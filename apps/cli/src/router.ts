import { parseArgs } from "node:util";
import { messageOf } from "@nerviz/basics";
import { nearest, ProjectError, suggest } from "@nerviz/basics/problems";
import { UsageError } from "@nerviz/runtime";
import {
  type Command,
  type Commands,
  type CommandTable,
  EXIT,
  type ExitCode,
  type Invocation,
  type Project,
} from "./command.js";
import { helpFor, overview } from "./help.js";
import { modeCommands } from "./mode-commands.js";
import { printable } from "./output.js";
import { VERSION } from "./version.js";

export interface Cli {
  readonly own: CommandTable;
  readonly project: Project;
  /** For a word that is a command elsewhere, but not here. */
  whyNot(name: string): Promise<string | undefined>;
}

/** Runs one command line, and ends the process. */
export async function runCli(argv: readonly string[], cli: Cli): Promise<void> {
  // A reader such as `head` may leave early. The exit code is still the command's.
  process.stdout.on("error", () => {});
  const exitCode = await route(argv, cli).catch(report);
  // A config or a mode may have left a timer running. Exit once the output has been taken.
  process.stdout.write("", () => process.stderr.write("", () => process.exit(exitCode)));
}

function report(error: unknown): ExitCode {
  // A file that cannot be read or written is the machine's fault, and its message names the file.
  const isExpected =
    error instanceof UsageError ||
    error instanceof ProjectError ||
    (error instanceof Error && "syscall" in error);
  console.error(
    isExpected
      ? printable(messageOf(error))
      : `This is a bug in Nerviz ${VERSION}:\n${(error as Error).stack}`,
  );
  return error instanceof UsageError ? EXIT.wrongUsage : EXIT.failed;
}

async function route(argv: readonly string[], cli: Cli): Promise<ExitCode> {
  const [name] = argv;
  if (name === undefined || argv.join() === "mode") throw new UsageError(overview(await allCommands(cli)));
  if (["--help", "-h", "help"].includes(name)) return print(overview(await allCommands(cli)));
  if (["--version", "-v"].includes(name)) return print(VERSION);
  const own = Object.hasOwn(cli.own, name) ? await cli.own[name]?.() : undefined;
  if (own) return start(own.commands, argv, cli);
  const ofModes = await modeCommands(cli.project).catch((error) => {
    // A slip for a command of ours is the likelier cause, and needs no config.
    if (nearest(name, Object.keys(cli.own))) return {};
    throw error;
  });
  // `nerviz mode <name>` reaches a mode that has the name of a command of ours.
  return start(ofModes, name === "mode" ? argv.slice(1) : argv, cli);
}

async function start(commands: Commands, words: readonly string[], cli: Cli): Promise<ExitCode> {
  const [name = ""] = words;
  const below = (start: string): Commands =>
    Object.fromEntries(Object.entries(commands).filter(([key]) => key.startsWith(`${start} `)));
  const key = [words.slice(0, 2).join(" "), name].find((each) => Object.hasOwn(commands, each)) ?? "";
  const command = commands[key];
  if (command) {
    const { flags, operands } = parse(key, command, words.slice(key.split(" ").length));
    return flags.help
      ? print(helpFor(key, command, below(key)))
      : command.run({ project: cli.project, flags, operands });
  }
  if (Object.keys(below(name)).length > 0) {
    if (words.some((word) => ["--help", "-h"].includes(word))) return print(overview(below(name)));
    throw new UsageError(overview(below(name)));
  }
  const known = new Set([
    ...Object.keys(cli.own),
    ...Object.keys(commands).map((each) => each.replace(/ .*/, "")),
  ]);
  throw new UsageError(
    (await cli.whyNot(name)) ?? `"${name}" is not a command. ${suggest(name, [...known])}`,
  );
}

/** A broken config must not take the help with it. */
async function allCommands({ own, project }: Cli): Promise<Commands> {
  const ours = await Promise.all(Object.values(own).map(async (load) => (await load()).commands));
  const ofModes = Object.entries(await modeCommands(project).catch(() => ({})));
  const reachable = ofModes.map(([key, command]) => [
    Object.hasOwn(own, key.replace(/ .*/, "")) ? `mode ${key}` : key,
    command,
  ]);
  return Object.assign({}, ...ours, Object.fromEntries(reachable));
}

/** Strict, or `build --verfy` would build. */
function parse(name: string, { flags, operands }: Command, args: string[]): Omit<Invocation, "project"> {
  try {
    const options = { ...flags, help: { type: "boolean", short: "h" } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: operands !== undefined });
    return { flags: values, operands: positionals };
  } catch (error) {
    throw new UsageError(`${messageOf(error).replace(/\.( .*)?$/s, "")}. See \`nerviz ${name} --help\`.`);
  }
}

function print(text: string): ExitCode {
  console.log(text);
  return EXIT.fine;
}
