import type { Program, ShellEvent } from "@nerviz/core";

/** These write no file that the analysis would not have named, and start no program that it would not have listed. */
const READERS =
  "cd pwd ls cat head tail wc grep echo printf sort uniq cut tr diff which true sleep find".split(" ");
const GIT_READERS = "status log diff show blame rev-parse ls-files".split(" ");

/** A read-only command cannot be a file's author: what changes while it runs is the user's. */
export function isReadOnly({ programs, writes, unknown }: ShellEvent): boolean {
  return writes.length === 0 && unknown.length === 0 && programs.every(isReader);
}

function isReader({ name, argv, unresolved, env, git }: Program): boolean {
  if (argv[0] !== name || unresolved.length > 0 || Object.keys(env).length > 0) return false;
  return git
    ? GIT_READERS.includes(git.command) && Object.keys(git.config).length === 0
    : READERS.includes(name);
}
