import type { ProjectContext } from "@nerviz/core";
import {
  type Fault as AnyFault,
  type Mark as AnyMark,
  linesOf,
  placedFaults,
  unplacedFaults,
} from "@nerviz/toolchains";
import type { Step } from "./steps.js";

/** A shell's code for a program that is not there. */
const NOT_FOUND = 127;
/** tsc reports all its type errors at once. Any other error may keep a compiler from seeing further. */
const HIDES_NOTHING = /\bTS[27]\d{3}\b/;

export type Mark = AnyMark & { readonly mayHideOthers: boolean };
export type Fault = AnyFault & Mark;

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
  if (result.exitCode === NOT_FOUND) return { ...run, status: "missing", lack: linesOf(result)[0] };
  const placed = placedFaults(errorsIn(result), step.root);
  const faults = (placed.length > 0 ? placed : unplacedFaults(result)).map((fault) => ({
    ...fault,
    mayHideOthers: fault.path === undefined || !HIDES_NOTHING.test(fault.text),
  }));
  return { ...run, status: "done", faults };
}

export function markOf({ file, message, source, mayHideOthers }: Mark): Mark {
  return { file, message, source, mayHideOthers };
}
