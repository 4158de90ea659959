// Loaded only for a call that could show a secret.
import { isFolder } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import type { Program, ReadEvent, ShellEvent } from "@nerviz/core";
import { byRule, type GuardContext, type Refusal } from "../verdicts.js";
import { isSecretFile } from "./files.js";
import { filtered, follow } from "./flow.js";
import { type Line, leaksIn, linesOfFile } from "./lines.js";
import { linesSearchedBy } from "./search.js";

export async function judgeCommand(shell: ShellEvent, context: GuardContext): Promise<Refusal> {
  const { options } = context;
  const opened = shell.reads.find(
    ({ path, names }) => options.secretReads === "any" && !names && isSecretFile(path, options),
  );
  if (opened)
    return byRule(
      "secret-read",
      options,
      `${opened.path} holds secrets, and no command may read it here.`,
      "Ask the user to run this.",
    );
  const { shown, copied } = await follow(shell, context);
  const [copy] = await leaksIn(copied);
  return (
    (await judgeShown(shown, context)) ??
    (copy &&
      byRule(
        "secret-read",
        options,
        `This would copy the secrets of ${copy.what} to where they are not guarded.`,
        "Give a copy the name of a file of secrets, such as .env.backup, or ask the user.",
      ))
  );
}

export function judgeRead(read: ReadEvent, context: GuardContext): Promise<Refusal> {
  const { search, absolutePath } = read;
  const isFile = !isFolder(absolutePath);
  if (!search) return judgeShown(isFile ? linesOfFile(read, context) : [], context);
  const program: Program = {
    name: "rg",
    argv: ["rg", ...search, absolutePath],
    unresolved: [],
    cwd: absolutePath,
    env: {},
  };
  const insteadFor = (name: string): string =>
    `Leave the file out, with the glob \`!${name}\`, or list only the files that match.`;
  const lines = isFile ? linesOfFile(read, context) : linesSearchedBy(program, insteadFor, context);
  return judgeShown(filtered(lines, program, context), context);
}

async function judgeShown(lines: readonly Line[], { options }: GuardContext): Promise<Refusal> {
  const origins = await leaksIn(lines);
  const [first] = origins;
  const what = listOf(origins.map((origin) => origin.what));
  return (
    first &&
    byRule(
      "secret-read",
      options,
      `This would show a secret from ${what}, which must stay out of the conversation.`,
      first.instead,
    )
  );
}
