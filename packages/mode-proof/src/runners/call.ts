import { posix } from "node:path";
import { isFolder, pathFrom } from "@nerviz/basics";
import type { ProjectContext, ShellEvent } from "@nerviz/core";
import type { OptionSpec, Options } from "@nerviz/shell/options";
import { folderWith } from "../disk.js";
import type { Imports } from "../languages/imports.js";
import type { Language } from "../languages/table.js";
import type { Ran, Target } from "./target.js";

/**
 * A program's options, and what it runs. An option whose last spelling is `idle` makes it run nothing, as
 * `--help` and `--version` do for all.
 */
export type Runner = readonly [spec: OptionSpec, runs: (options: Options, call: Call) => Ran | Promise<Ran>];
export type Runners = Readonly<Record<string, Runner>>;

/** What a runner can ask about the line that it stands in, and how it starts more. */
export interface Line {
  readonly shell: ShellEvent;
  readonly context: ProjectContext;
  start(argv: readonly string[], cwd: string): Promise<Ran>;
  follow(command: string, cwd: string): Promise<Ran>;
}

/** One start of a program, with the ways in which runners name files. */
export class Call {
  constructor(
    readonly args: readonly string[],
    readonly cwd: string,
    readonly line: Line,
  ) {}

  /** The same call after an option such as `-C`. */
  in(folder: string | undefined): Call {
    return folder === undefined ? this : new Call(this.args, this.path(folder), this.line);
  }

  path(word: string): string {
    const path = word.replace(/^\.\\/, "");
    return this.line.context.locate(/^([\\/]|[a-z]:)/i.test(path) ? path : `${this.cwd}/${path}`)
      .absolutePath;
  }

  isInProject(path: string): boolean {
    return this.line.context.locate(path).path !== path;
  }

  /** Starts another program in the same folder. */
  start(argv: readonly string[]): Promise<Ran> {
    return this.line.start(argv, this.cwd);
  }

  /** The folder of the module that the call stands in. */
  moduleFolder(manifests: readonly string[]): string {
    return folderWith(manifests, this.cwd) ?? this.cwd;
  }

  /** An interpreter's script. A folder is none. */
  script(word: string | undefined, language: Language): Target[] {
    const path = word === undefined ? this.cwd : this.path(word);
    return isFolder(path) ? [] : [{ path, language }];
  }

  /** A test runner's arguments: files, folders or globs. With none, it covers its module. */
  tests(words: readonly string[], language: Language, manifests: readonly string[]): Target[] {
    if (words.length === 0) return [{ path: this.moduleFolder(manifests), language }];
    return words.map((word) =>
      /[*?{]/.test(word)
        ? { path: this.cwd, language, globs: [posix.normalize(word)] }
        : // `a.py::test_b` and `a_spec.rb:12` name a test in a file.
          { path: this.path(word.replace(/::.*|:\d+(:\d+)*$/s, "")), language },
    );
  }

  /** Code from an option, or from a heredoc of the line. Code that only imports shows no more than a syntax check. */
  async inline(code: string | undefined, language: Language): Promise<Target[]> {
    const reader = await importsOf(language);
    const text = code ?? /<<.*\n([\s\S]*)/.exec(this.line.shell.command)?.[1] ?? "";
    const callsSomething = /(?<!\brequire|\bimport|\bimport )\(/.test(text);
    const imports = (callsSomething && reader?.named(text)) || [];
    const known = imports.filter((name) => reader?.files(name, this.cwd).length);
    return known.length > 0 ? [{ path: this.cwd, language, imports: known }] : [];
  }
}

/** The readers are heavy, and few commands need one. */
export async function importsOf(language: Language): Promise<Imports | undefined> {
  return (await import("../languages/imports.js")).IMPORTS[language];
}

/** Tools that a package manager put into the project are not its code. */
export function isDependencyPath(path: string): boolean {
  return /\/(node_modules|vendor|\.?venv|\.?env|\.tox)\//.test(path);
}

/** Words as one Bash command line. */
export function quoted(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(" ");
}

/** The same targets, without the files that a runner was told to leave out. */
export function without(excluded: readonly string[], targets: readonly Target[], { cwd }: Call): Target[] {
  if (excluded.length === 0) return [...targets];
  return targets.map((target) => {
    const exclusions = excluded.map((word) => `!${posix.relative(target.path, pathFrom(cwd, word))}`);
    return isFolder(target.path) ? { ...target, globs: [...(target.globs ?? []), ...exclusions] } : target;
  });
}
