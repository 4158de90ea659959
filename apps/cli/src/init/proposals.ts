// The written rules that `init` offers, each with how it would have fared.
import { type Fields, fieldsOf } from "@nerviz/basics";
import { isModeAvailable } from "@nerviz/compiler";
import { openProjectWith } from "@nerviz/compiler/project";
import { recordingsOf } from "@nerviz/hosts/setup";
import { replayCalls, replayCommits } from "@nerviz/runtime/past";
import { keptIn } from "../commands/replay.js";
import { unenforcedIn } from "../written/unenforced.js";

const COMMITS = 50;
/** A person is waiting. */
const MOST_RECORDINGS = 20;

export type Modes = Readonly<Record<string, Fields>>;

export interface Proposal {
  readonly text: string;
  readonly place: string;
  readonly modes: Modes;
}

export async function proposalsIn(root: string): Promise<Proposal[]> {
  return (await unenforcedIn(root)).flatMap(({ file, line, text, proposal }) =>
    proposal && Object.keys(proposal.modes).every((mode) => isModeAvailable(mode, root))
      ? { text, place: `${file}:${line}`, modes: proposal.modes }
      : [],
  );
}

/** The lists of all pieces add up. */
export function together(pieces: readonly Modes[]): Modes {
  const all: Record<string, Fields> = {};
  for (const [mode, options] of pieces.flatMap((piece) => Object.entries(piece))) {
    const lists = Object.entries(options).map(([key, list]) => [key, [all[mode]?.[key] ?? [], list].flat()]);
    all[mode] = { ...all[mode], ...Object.fromEntries(lists) };
  }
  return all;
}

/** For each, such as "kept in 42 of 47 commits". Nothing where the past cannot tell. */
export async function recordsOf(
  proposals: readonly Proposal[],
  root: string,
): Promise<(string | undefined)[]> {
  const named = proposals.map(({ modes }, index): Modes => {
    const { deny, protect } = fieldsOf(modes.guard);
    const withId = (rules: unknown): Fields[] =>
      [rules ?? []].flat().map((rule) => ({ ...fieldsOf(rule), id: `proposal-${index}` }));
    return { guard: { deny: withId(deny), protect: withId(protect) } };
  });
  const engine = await openProjectWith(
    root,
    new Map([["nerviz.config.json", JSON.stringify({ modes: together(named) })]]),
  );
  if (!engine) return [];
  const [commits, calls] = [
    await replayCommits(COMMITS, engine, () => {}).catch(() => undefined),
    await replayCalls(recordingsOf(root, engine.platform).slice(-MOST_RECORDINGS), engine, () => {}),
  ];
  return proposals.map((_, index) => {
    const records = (
      [
        [commits, "commit"],
        [calls, "call"],
      ] as const
    ).flatMap(([score, unit]) => {
      const rule = score?.rules.find(({ id }) => id === `proposal-${index}`);
      return rule && score?.total ? keptIn(rule, score.total, unit) : [];
    });
    return records.join(", ") || undefined;
  });
}
