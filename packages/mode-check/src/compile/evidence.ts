// Where no baseline can tell whose an error is, the changes themselves are the evidence.

import { parse } from "node:path";
import { linkStatsOf, readText } from "@nerviz/basics";
import type { Change, Context } from "@nerviz/core";
import { rootOf } from "@nerviz/toolchains";
import { introduced } from "../introduced.js";
import type { Fault } from "./run.js";
import type { Step } from "./steps.js";

/** A missing bracket is reported far from the edit that lost it. */
const SYNTAX =
  /\bTS1\d{3}\b|(Syntax|Indentation)Error|syntax error|end of file|unclosed delimiter|' expected/;
const MISSING = /cannot find|does not exist|has no|not found|undefined:|unresolved|no (method|field)/i;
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
    if (rootOf(change) === step.root) edits.set(change.path, await editOf(change));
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

/** Whether the user, another agent or a checkout changed a file of the project between two moments. */
export async function wasDisturbed(from: number, to: number, step: Step, context: Context): Promise<boolean> {
  const own = new Set([...step.files, ...(await context.changes()).map(({ path }) => path)]);
  return (await context.files()).some((path) => {
    const changedAt = own.has(path) || isProse(path) ? 0 : ctimeOf(`${step.root}/${path}`);
    return changedAt > from && changedAt <= to;
  });
}

export function ctimeOf(file: string): number {
  return Math.floor(linkStatsOf(file)?.ctimeMs ?? 0);
}

function isProse(path: string): boolean {
  return /\.(md|rst|txt)$/i.test(path);
}

async function editOf({ path, absolutePath, kind, previous }: Change): Promise<Edit> {
  const now = readText(absolutePath) ?? "";
  const before = (await previous()) ?? (kind === "modified" ? now : "");
  const numbered = (text: string): { text: string; line: number }[] =>
    text.split("\n").map((each, index) => ({ text: each.trim(), line: index + 1 }));
  const added = introduced(numbered(before), numbered(now), [({ text }) => text]);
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
