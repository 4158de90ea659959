// Which files hold nothing but the agent's own work.
import { ctimeOf, digestOf, isWithin, linkStatsOf, readText } from "@nerviz/basics";
import type { Change } from "@nerviz/core";
import type { GuardContext } from "../verdicts.js";
import { MADE_KEY } from "./suspects.js";

const OWN_KEY = "own";
const MAX_REMEMBERED = 500;
const MAX_BYTES = 1024 * 1024;

/** By absolute path: the content, and the turn since which all its uncommitted changes are the agent's. */
type Remembered = Record<string, { readonly digest: string; readonly since: number }>;

/** At a stop, after which the changes are no longer followed. */
export async function rememberOwnWork(
  changes: readonly Change[],
  { store, session }: GuardContext,
): Promise<void> {
  const known = store.get<Remembered>(OWN_KEY) ?? {};
  for (const change of changes.slice(0, MAX_REMEMBERED)) {
    const [since, digest] = [await ownSince(change, known, session.turn), digestOfFile(change.absolutePath)];
    delete known[change.absolutePath];
    if (since !== undefined && digest !== undefined) known[change.absolutePath] = { digest, since };
  }
  store.set(OWN_KEY, Object.fromEntries(Object.entries(known).slice(-MAX_REMEMBERED)));
}

/** Gives the turn since which a file is the agent's alone, or nothing if someone else has a part in it. */
export async function ownership({
  store,
  session,
  changes,
}: GuardContext): Promise<(file: string) => Promise<number | undefined>> {
  const known = store.get<Remembered>(OWN_KEY) ?? {};
  const changed = new Map((await changes()).map((change) => [change.absolutePath, change]));
  const made = store
    .list<[number, string]>(MADE_KEY)
    .flatMap(([turn, path]) => (turn === session.turn ? path : []));
  return async (file) => {
    const change = changed.get(file);
    if (change) return ownSince(change, known, session.turn);
    if (made.some((path) => isWithin(path, file)) && (linkStatsOf(file)?.mtimeMs ?? 0) >= session.turn)
      return session.turn;
    return known[file] && known[file].digest === digestOfFile(file) ? known[file].since : undefined;
  };
}

async function ownSince(change: Change, known: Remembered, turn: number): Promise<number | undefined> {
  const { absolutePath, authors, wasUncommitted } = change;
  const isEditedSince = authors.every(({ end }) => ctimeOf(absolutePath) > end);
  // A file that was only moved here keeps its older time. Some file systems keep whole seconds, and cannot tell.
  const { mtimeMs = 0 } = linkStatsOf(absolutePath) ?? {};
  const isMoved = mtimeMs % 1000 !== 0 && authors.every(({ start }) => mtimeMs < start);
  if (isEditedSince || isMoved) return undefined;
  if (!wasUncommitted) return turn;
  const earlier = known[absolutePath];
  return earlier && earlier.digest === digestOf((await change.previous()) ?? "") ? earlier.since : undefined;
}

function digestOfFile(file: string): string | undefined {
  const text = (linkStatsOf(file)?.size ?? 0) <= MAX_BYTES ? readText(file) : undefined;
  return text === undefined ? undefined : digestOf(text);
}
