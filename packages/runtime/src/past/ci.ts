import { uniqueBy } from "@nerviz/basics";
import type { CommitEvent } from "@nerviz/core";
import { type Engine, TALLY } from "@nerviz/core/engine";
import type { Breach } from "./breaches.js";
import type { History } from "./history.js";
import { review } from "./review.js";
import { judgesOf, withStatelessEngine } from "./stateless.js";

const WHOLE = ["diff", "commit", "run"] as const;

/** The range as a whole, and then each commit for the rules that a later commit cannot make good. */
export function judgeBranch(
  range: CommitEvent,
  commits: readonly string[],
  history: History,
  engine: Engine,
): Promise<Breach[]> {
  return withStatelessEngine(engine, async (stateless) => {
    const all = await review(range, WHOLE, stateless);
    const keyOf = ({ finding: { rule, path, message } }: Breach): string => `${rule} ${path} ${message}`;
    const known = new Set(all.map(keyOf));
    for (const id of judgesOf(["commit"], engine).length > 0 ? commits : []) {
      for (const each of await review(await history.commit(id), ["commit"], stateless)) {
        const message = `in commit ${id.slice(0, 8)}: ${each.finding.message}`;
        if (!known.has(keyOf(each))) all.push({ ...each, finding: { ...each.finding, message } });
      }
    }
    return uniqueBy(all, ({ finding }) => JSON.stringify(finding));
  });
}

/** It runs in a git hook, also under an agent's commit, so what a person has allowed in this clone still passes. */
export function judgeIndex(index: CommitEvent, engine: Engine): Promise<Breach[]> {
  return withStatelessEngine(engine, ({ storage, ...stateless }) => {
    const logOf: typeof storage.logOf = (mode, name) =>
      name === TALLY.allowed ? engine.storage.logOf(mode, name) : storage.logOf(mode, name);
    return review(index, WHOLE, { ...stateless, storage: { ...storage, logOf } });
  });
}
