// The quick look that every call pays for: could this show a secret at all?
import { among } from "@nerviz/basics";
import type { Program, ReadEvent, ShellEvent } from "@nerviz/core";
import { type GuardContext, isOn, type Judgement } from "../verdicts.js";
import { foldersSearchedBy, isSecretFile, secretFilesIn } from "./files.js";

/** With these, some call prints variables or a stored credential. */
const SECRET_STORES =
  "env printenv set export declare typeset gh aws gcloud az op vault security heroku kubectl docker docker-compose";
const GIT_PRINTERS = "diff show grep credential";

export function judgeShownSecrets(shell: ShellEvent, context: GuardContext): Judgement {
  const { options } = context;
  const isSuspect =
    shell.reads.some(
      ({ path, names }) => names || isSecretFile(path, options) || path.endsWith("/environ"),
    ) || shell.programs.some((program) => mayPrintSecret(program, context));
  return isSuspect && isOn("secret-read", options)
    ? import("./judge.js").then(({ judgeCommand }) => judgeCommand(shell, context))
    : undefined;
}

export function judgeToolRead(read: ReadEvent, context: GuardContext): Judgement {
  const isSuspect =
    isSecretFile(read.path, context.options) ||
    (read.search && !read.search.includes("--files-with-matches"));
  return isSuspect && isOn("secret-read", context.options)
    ? import("./judge.js").then(({ judgeRead }) => judgeRead(read, context))
    : undefined;
}

export function searchesFolders({ name, argv }: Program): boolean {
  if (among("rg ag ack", name)) return true;
  return (
    among("grep egrep fgrep ggrep", name) && argv.some((word) => /^-\w*r|^--(\w+-)?recursive/i.test(word))
  );
}

function mayPrintSecret(program: Program, context: GuardContext): boolean {
  const { name, argv, git, expands, within, isWrapper } = program;
  if (isWrapper) return false;
  if (git) return among(GIT_PRINTERS, git.command);
  if (name === "set" || name === "export") return argv.length === 1 || argv[1] === "-p";
  const isExpanded = expands?.some((source) => typeof source === "string") ?? false;
  if (isExpanded || within === "remote" || among(SECRET_STORES, name)) return true;
  return (
    searchesFolders(program) &&
    foldersSearchedBy(program).some((folder) => secretFilesIn(folder, context).length > 0)
  );
}
