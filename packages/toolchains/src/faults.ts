// What a compiler or a linter has found, in the form in which a new finding can be told from an old one.
import { resolve } from "node:path";
import { digestOf, readText } from "@nerviz/basics";
import { introduced, type Likenesses, type RunResult } from "@nerviz/core";
import { linesOf } from "./any-format.js";
import type { CompileError } from "./types.js";

const MOST_LINES = 30;

/** All that is stored of a fault. Hashes, because a message or a line may hold a credential. */
export interface Mark {
  readonly file: string;
  readonly message: string;
  readonly source: string;
}

export interface Fault extends Mark {
  /** These are absent for a line of output that names no place. */
  readonly path?: string;
  readonly line?: number;
  readonly code?: string;
  readonly text: string;
}

/** An old fault stays old when one thing about it changes: its line's text, its wording, or its file's name. */
export const LIKENESSES: Likenesses<Mark> = [
  ({ file, message, source }) => file + message + source,
  ({ file, message }) => file + message,
  ({ file, source }) => file + source,
  ({ message, source }) => message + source,
];

/** Call it while the files under `root` are as the program saw them. */
export function placedFaults(errors: readonly CompileError[], root: string): Fault[] {
  const files = new Map<string, string[]>();
  return errors.map(({ path, line, code, message }) => {
    if (!files.has(path)) files.set(path, readText(resolve(root, path))?.split("\n") ?? []);
    const source = files.get(path)?.[line - 1]?.trim() ?? "";
    const text = code ? `${code}: ${message}` : message;
    return {
      path,
      line,
      code,
      text,
      file: digestOf(path),
      message: digestOf(text),
      source: digestOf(source),
    };
  });
}

/** The end of a failed run's output. Numbers differ from run to run: lines, counts, durations. */
export function unplacedFaults(result: RunResult): Fault[] {
  return [...linesOf(result).slice(-MOST_LINES), `It ended with code ${result.exitCode}.`].map((text) => {
    const hash = digestOf(text.replace(/\d+/g, ""));
    return { text, file: "", message: hash, source: hash };
  });
}

/** The lines that a text has gained, wherever the others have moved. */
export function addedLines(before: string, now: string): { readonly text: string; readonly line: number }[] {
  const numbered = (text: string): { text: string; line: number }[] =>
    text.split("\n").map((each, index) => ({ text: each.trim(), line: index + 1 }));
  return introduced(numbered(before), numbered(now), [({ text }) => text]);
}
