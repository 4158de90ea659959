// Where no baseline can tell whose an error is, the changes themselves are the evidence.

import { parse } from "node:path";
import { ctimeOf, readText } from "@nerviz/basics";
import type { Change, Context } from "@nerviz/core";
import { addedLines } from "@nerviz/toolchains";
import type { Fault } from "./run.js";
import type { Step } from "./steps.js";

/** A missing bracket is reported far from the edit that lost it. tsc's other 1000s are about modules and settings. */
export const SYNTAX: RegExp =
  /\bTS1(0\d\d|1[0-6]\d|38[12]|43[45])\b|(Syntax|Indentation)Error|syntax error|end of file|unclosed delimiter|' expected/;
export const MISSING: RegExp =
  /cannot find|does not exist|has no|not found|undefined:|unresolved|no (method|field)/i;
/** The names in a message: tsc's and rustc's are quoted, javac's and Go's come last. */
const NAMED = /['"`][^'"`]*['"`]|(?:symbol|undefined): .*/g;

interface Edit {
  readonly addedLines: ReadonlySet<number>;
  readonly removedWords: readonly string[];
}

/** Those on a line that was added, and those about a name that was removed. */
export async function causedByChanges(
  faults: readonly Fault[],
  step: Step,
  context: Context,
): Promise<Fault[]> {
  if (faults.length === 0) return [];
  const edits = new Map<string, Edit>();
  for (const change of await context.changes())
    if (change.root === step.root) edits.set(change.path, await editOf(change));
  const removed = new Set([...edits].flatMap(([path, edit]) => (isProse(path) ? [] : edit.removedWords)));
  return faults.filter(({ path, line = 0, text }) => {
    if (path === undefined)
      return step.files.some((file) => edits.has(file) && text.includes(parse(file).base));
    const edit = edits.get(path);
    if (edit && (edit.addedLines.has(line) || SYNTAX.test(text))) return true;
    return (
      MISSING.test(text) && wordsOf(text.match(NAMED)?.join(" ") ?? "").some((word) => removed.has(word))
    );
  });
}

/**
 * Whether the user, another agent or a checkout changed a file of the project between two moments. `edited` are
 * known to be the actor's, though an edit that restores a file leaves no change.
 */
export async function wasDisturbed(
  [from, to]: readonly [number, number],
  edited: readonly string[],
  step: Step,
  context: Context,
): Promise<boolean> {
  const own = new Set([...edited, ...(await context.changes()).map(({ path }) => path)]);
  return (await context.files()).some((path) => {
    const changedAt = own.has(path) || isProse(path) ? 0 : changeTimeOf(`${step.root}/${path}`);
    return changedAt > from && changedAt <= to;
  });
}

/** In whole milliseconds, as the times of a run are. */
export function changeTimeOf(file: string): number {
  return Math.floor(ctimeOf(file));
}

function isProse(path: string): boolean {
  return /\.(md|rst|txt)$/i.test(path);
}

async function editOf({ path, absolutePath, kind, previous }: Change): Promise<Edit> {
  const now = readText(absolutePath) ?? "";
  const before = (await previous()) ?? (kind === "modified" ? now : "");
  const added = addedLines(before, now);
  const kept = new Set(wordsOf(now));
  return {
    addedLines: new Set(added.map(({ line }) => line)),
    // The body of a deleted file holds every common word, but what misses it names the file.
    removedWords:
      kind === "deleted" ? wordsOf(parse(path).name) : wordsOf(before).filter((word) => !kept.has(word)),
  };
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];
}
