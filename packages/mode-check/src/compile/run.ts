import { resolve } from "node:path";
import { digestOf, readText } from "@nerviz/basics";
import type { Likenesses, ProjectContext } from "@nerviz/core";
import { linesOf } from "./any-format.js";
import type { Step } from "./steps.js";

const MOST_LINES = 30;
/** A shell's code for a program that is not there. */
const NOT_FOUND = 127;
/** tsc reports all its type errors at once. Any other error may keep a compiler from seeing further. */
const HIDES_NOTHING = /\bTS[27]\d{3}\b/;

/** All that is stored of an error. Hashes, because a message or a line may hold a credential. */
export interface Mark {
  readonly file: string;
  readonly message: string;
  readonly source: string;
  readonly mayHideOthers: boolean;
}

export interface Fault extends Mark {
  /** Both are absent for a line of output that names no place. */
  readonly path?: string;
  readonly line?: number;
  readonly text: string;
}

/** An old error stays old when one thing about it changes: its line's text, its wording, or its file's name. */
export const LIKENESSES: Likenesses<Mark> = [
  ({ file, message, source }) => file + message + source,
  ({ file, message }) => file + message,
  ({ file, source }) => file + source,
  ({ message, source }) => message + source,
];

export interface Run {
  readonly status: "done" | "timeout" | "missing";
  readonly faults: readonly Fault[];
  readonly program: string;
  /** What it said of a program that it lacks. */
  readonly lack?: string;
  /** The time that it was given. */
  readonly seconds: number;
  readonly start: number;
  readonly end: number;
}

export async function runStep(step: Step, seconds: number, context: ProjectContext): Promise<Run> {
  const start = Date.now();
  const { argv, cwd, env, errorsIn } = step.prepare();
  const result = await context.run(argv, { cwd, env, timeoutSeconds: seconds });
  const run = { program: argv[0] ?? "", seconds, start, end: Date.now(), faults: [] };
  if (result.status !== "failed") return { ...run, status: result.status === "ok" ? "done" : result.status };

  if (result.exitCode === NOT_FOUND) return { ...run, status: "missing", lack: linesOf(result).at(-1) };

  const sourceOf = sourceReader(step.root);
  const placed = errorsIn(result).map(({ path, line, code, message }): Fault => {
    const text = code ? `${code}: ${message}` : message;
    const marks = { file: digestOf(path), message: digestOf(text), source: digestOf(sourceOf(path, line)) };
    return { path, line, text, ...marks, mayHideOthers: !HIDES_NOTHING.test(text) };
  });
  const tail = (): string[] => [
    ...linesOf(result).slice(-MOST_LINES),
    `It ended with code ${result.exitCode}.`,
  ];
  return { ...run, status: "done", faults: placed.length > 0 ? placed : tail().map(unplaced) };
}

export function markOf({ file, message, source, mayHideOthers }: Mark): Mark {
  return { file, message, source, mayHideOthers };
}

/** Numbers differ from run to run: lines, counts, durations. */
function unplaced(text: string): Fault {
  const hash = digestOf(text.replace(/\d+/g, ""));
  return { text, file: "", message: hash, source: hash, mayHideOthers: true };
}

function sourceReader(root: string): (path: string, line: number) => string {
  const files = new Map<string, string[]>();
  return (path, line) => {
    if (!files.has(path)) files.set(path, readText(resolve(root, path))?.split("\n") ?? []);
    return files.get(path)?.[line - 1]?.trim() ?? "";
  };
}
