// Follows the lines that hold secrets through a command line's pipes, to the model or into a file.
import { among, isFolder, linkStatsOf } from "@nerviz/basics";
import type { Program, ReadEvent, ShellEvent } from "@nerviz/core";
import { isSecretName } from "@nerviz/secrets/names";
import type { GuardContext } from "../verdicts.js";
import { isSecretFile, secretFilesIn } from "./files.js";
import { filterOf } from "./filters.js";
import { grepOptions, pathsGivenTo } from "./grep-options.js";
import { guessedLines, type Line, linesOfFile, withoutValues } from "./lines.js";
import { linesPrintedBy, variableLines } from "./printers.js";
import { isNamedBy, linesSearchedBy, searchWithout } from "./search.js";
import { searchesFolders } from "./suspects.js";

const FILTER_SECONDS = 2;
const PRINTS = /\bprint|\bconsole\.|\bstdout\b|^-p$/;
const ONLY_LOOKS = "cd ls cat head tail grep rg echo test [ true pwd sed cut wc find git";

export interface Flow {
  readonly shown: readonly Line[];
  /** They land in a file that may be read, or are sent away. */
  readonly copied: readonly Line[];
}

export async function follow(shell: ShellEvent, context: GuardContext): Promise<Flow> {
  const { programs, reads, writes } = shell;
  const flow = { shown: [] as Line[], copied: [] as Line[] };
  const pipes = new Map<number | undefined, Line[]>();
  const loaded: Line[] = [];
  const staysReadable = (file: string): boolean => {
    const { path, absolutePath } = context.locate(file);
    const isGone = writes.some((write) => write.absolutePath === absolutePath && write.kind === "delete");
    return !isGone && !isSecretFile(path, context.options);
  };

  for (const [index, program] of programs.entries()) {
    const { name, stdin, stdout, expands = [] } = program;
    const own = reads.filter(
      ({ step, absolutePath }) => step === index + 1 && programs[index + 1]?.stdin?.file !== absolutePath,
    );
    const read = (each: ReadEvent): Line[] => linesReadAt(each, index, shell, context);
    const redirected = reads.filter(
      ({ absolutePath }) => stdin?.file && absolutePath === context.locate(stdin.file).absolutePath,
    );
    const input = [
      ...(stdin?.pipe ? (pipes.get(stdin.pipe) ?? []) : []),
      ...redirected.slice(0, 1).flatMap(read),
    ];
    const expanded = expands.flatMap((source) =>
      typeof source === "string"
        ? linesOfVariable(source, program, loaded, context)
        : source === 0
          ? input
          : (pipes.get(source) ?? []),
    );

    if (among("source . export", name)) loaded.push(...own.flatMap(read), ...expanded);
    const copies = own.filter(
      ({ copiedTo, names }) => copiedTo !== undefined && !names && staysReadable(copiedTo),
    );
    flow.copied.push(...(among("curl wget", name) ? own : copies).flatMap(read));
    if (program.isWrapper) continue;

    const filter = filterOf(program);
    const isEcho = among("echo printf", name);
    const takesExpanded =
      isEcho || program.argv.includes("/dev/fd/63") || (stdin && !stdin.file && !stdin.pipe);
    const printsWhatItReads =
      filter || [...program.argv, stdin?.text ?? ""].some((word) => PRINTS.test(word));
    const taken = [
      ...(printsWhatItReads ? own.filter(({ copiedTo }) => !copiedTo).flatMap(read) : []),
      ...(filter && (!isEcho || programs[index - 1]?.name === "xargs") ? input : []),
      ...(filter && takesExpanded ? expanded : []),
      ...(filter ? linesFoundBy(program, shell, context) : []),
    ];
    const output = [
      ...filtered(taken, program, context),
      ...(await linesPrintedBy(program, loaded, context)),
    ];

    if (!stdout) flow.shown.push(...output);
    else if (stdout.pipe) pipes.set(stdout.pipe, [...(pipes.get(stdout.pipe) ?? []), ...output]);
    else if (stdout.file && program.within !== "remote" && staysReadable(stdout.file))
      flow.copied.push(...output.filter(({ origin }) => origin.isFile));
  }
  return flow;
}

export function filtered(
  lines: readonly Line[],
  program: Program,
  { watched }: GuardContext,
): readonly Line[] {
  const filter = filterOf(program);
  if (!filter || lines.every(({ secrets }) => secrets.length === 0)) return lines;
  try {
    return watched(() => filter(lines, program), FILTER_SECONDS);
  } catch {
    // A pattern that JavaScript cannot read, or that takes too long, may match anything.
    return lines;
  }
}

function linesOfVariable(
  name: string,
  { within }: Program,
  loaded: readonly Line[],
  context: GuardContext,
): Line[] {
  const instead = `To see whether it is set: \`test -n "$${name}" && echo set\`.`;
  const guess = isSecretName(name) && (within === "remote" || loaded.some(({ isGuess }) => isGuess));
  const lines = [...variableLines(context, [name]), ...loaded.filter((line) => line.name === name)];
  return [
    ...(guess ? guessedLines({ what: `$${name}`, instead }) : []),
    ...lines.map((line) => ({
      ...line,
      text: line.text.replace(/^[^=]*=/, ""),
      origin: { ...line.origin, what: `$${name}`, instead, isFile: false },
    })),
  ];
}

function linesReadAt(
  read: ReadEvent,
  index: number,
  { programs, writes }: ShellEvent,
  context: GuardContext,
): Line[] {
  const { path, absolutePath, names } = read;
  if (/^\/proc\/\w+\/environ$/.test(path)) return variableLines(context);
  if (names) {
    const files = secretFilesIn(absolutePath, context).filter((file) => isNamedBy(names, file));
    return files.flatMap((file) => linesOfFile(context.locate(`${absolutePath}/${file}`), context));
  }
  if (!isSecretFile(path, context.options) || isFolder(absolutePath)) return [];
  const write = writes.find(
    (each) => each.absolutePath === absolutePath && each.kind === "write" && (each.step ?? 0) <= index,
  );
  if (write?.content !== undefined) return linesOfFile(read, context, {}, write.content);
  // An earlier program may fetch the file.
  const mayAppear =
    write ||
    programs
      .slice(0, index)
      .some(({ name, isWrapper }) => !isWrapper && !among(ONLY_LOOKS, name) && name !== "set");
  return !linkStatsOf(absolutePath) && mayAppear && programs[index]?.name !== "source"
    ? guessedLines({ what: path, instead: withoutValues(path), isFile: true })
    : linesOfFile(read, context);
}

/** What a program reads without naming it as a file of this machine. */
function linesFoundBy(program: Program, { command }: ShellEvent, context: GuardContext): Line[] {
  if (program.within === "remote") {
    if (among("echo printf tee", program.name)) return [];
    const operands = /grep$|^rg$/.test(program.name)
      ? pathsGivenTo(grepOptions(program))
      : program.argv.slice(1);
    const files = operands.filter((word) => /^[^\s=]+$/.test(word) && isSecretFile(word, context.options));
    const isEdit = program.argv.some((word) => /^-i/.test(word)) && program.name === "sed";
    return isEdit
      ? []
      : files.flatMap((file) => guessedLines({ what: `the remote ${file}`, instead: withoutValues(file) }));
  }
  return searchesFolders(program) || program.git
    ? linesSearchedBy(program, (name) => searchWithout(name, program, command), context)
    : [];
}
