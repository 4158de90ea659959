// An actor is handed the norms of a file when it first touches one, whatever the tool.
import {
  type Context,
  matchesGlobs,
  note,
  type ReadEvent,
  type Verdict,
  type WriteEvent,
  warn,
} from "@nerviz/core";
import type { Injection, Options } from "./options.js";
import { ruleFilesOf } from "./rule-files.js";

type Touch = ReadEvent | WriteEvent;

export async function handOverAtTouch(
  touches: readonly Touch[],
  context: Context<Options>,
): Promise<Verdict<"note" | "warn">[]> {
  const { options, actor, store, session, outcome } = context;
  // A note about a refused call is dropped, and a search is no look at one file.
  const files =
    outcome?.verdict === "pass"
      ? touches.filter((each) => each.kind === "write" || (each.kind === "read" && !each.names))
      : [];
  if (files.length === 0) return [];
  const touched = (globs: readonly string[]): Touch | undefined =>
    files.find(({ path }) => matchesGlobs(path, globs));
  const isNew = (what: string): boolean =>
    store.once(`${actor.agent?.id} ${store.get(compactionsOf(context))} ${what}`);
  const header = (file: string, { path }: Touch): string =>
    `${file} applies to ${path} and its like. Keep to it, also in what you have just written:`;

  const due: Injection[] = options.inject.flatMap((entry) => {
    const touch = entry.paths && (!entry.to || actor.is(entry.to)) ? touched(entry.paths) : undefined;
    return touch && isNew(`${entry.file} ${entry.sections}`)
      ? { header: header(entry.file, touch), ...entry }
      : [];
  });
  const rules = options.ruleFiles ? await ruleFilesOf(context) : [];
  const matching = rules.flatMap((rule) =>
    [touched(rule.paths) ?? []].flat().map((touch) => ({ ...rule, touch })),
  );
  const isLoadedByHost = ({ host, touch }: (typeof matching)[number]): boolean =>
    host === session.host && touch.kind === "read" && touch.via === "tool" && !touch.search;
  for (const { digest } of matching.filter(isLoadedByHost)) isNew(digest);
  for (const { file, paths, digest, touch } of matching)
    if (isNew(digest)) due.push({ file, paths, sections: [], header: header(file, touch) });
  if (due.length === 0) return [];

  const { text, problems } = (await import("./handout.js")).handoutOf(due, context);
  return [
    ...(text ? [note(text)] : []),
    ...problems.map((problem) => warn(`Nerviz: ${problem.text} ${problem.fix}`)),
  ];
}

/** The actor has lost what it was handed. */
export function noteCompaction(context: Context<Options>): void {
  const key = compactionsOf(context);
  context.store.set(key, (context.store.get<number>(key) ?? 0) + 1);
}

function compactionsOf({ actor }: Context): string {
  return `compactions ${actor.agent?.id ?? ""}`;
}
