import { CLOCK_TICK_MS, statsOf } from "@nerviz/basics";
import { block, type Change, type Verdict, warn } from "@nerviz/core";
import type { ProofContext } from "../options.js";
import { listed } from "../wording.js";
import { changesOnlyComments, contentDigest } from "./comments.js";
import { Reach } from "./reach.js";
import { type RecordedRun, RUNS } from "./record.js";

export async function judgeExecution(
  code: readonly Change[],
  context: ProofContext,
): Promise<Verdict<"block" | "warn">[]> {
  if (code.length === 0) return [];
  const latestFirst = context.store.list<RecordedRun>(RUNS).reverse();
  const reach = new Reach();
  const lastRuns = context.watched(() =>
    code.map((change) => latestFirst.find((run) => hasRun(run, change, reach))),
  );
  const unrun: Change[] = [];
  for (const [index, change] of code.entries())
    if (!lastRuns[index] && !(await changesOnlyComments(change))) unrun.push(change);
  const failed = code.flatMap(({ path }, index) =>
    lastRuns[index]?.failed ? `${path} (${lastRuns[index].runner})` : [],
  );
  return [
    ...(unrun.length > 0 ? [await refusal(unrun, reach, context)] : []),
    ...(failed.length > 0
      ? [
          warn(
            `Nerviz: the last run of this code failed, so check it before you rely on it:\n${listed(failed)}`,
          ),
        ]
      : []),
  ];
}

function hasRun(run: RecordedRun, change: Change, reach: Reach): boolean {
  const { absolutePath: file } = change;
  const digest = run.digests[file];
  if (digest !== undefined && digest === contentDigest(file)) return true;
  if (isChangedSince(run, change)) return false;
  const editedAt = statsOf(file)?.mtimeMs ?? 0;
  return run.targets.some((target) => editedAt <= (target.builtAt ?? editedAt) && reach.has(target, file));
}

/**
 * A run is stale only if a later call of an agent touched the file, and its ctime has moved. So a formatter's hook
 * or the user's editor undoes no run.
 */
function isChangedSince({ at, rewritten }: RecordedRun, { absolutePath, authors }: Change): boolean {
  const changedAt = statsOf(absolutePath)?.ctimeMs ?? 0;
  if (authors.some(({ end }) => end > at) && changedAt > at - CLOCK_TICK_MS) return true;
  const ownCallStart = Math.max(...authors.map(({ start, end }) => (end <= at ? start : 0)));
  return rewritten.includes(absolutePath) && changedAt >= ownCallStart;
}

async function refusal(
  unrun: readonly Change[],
  reach: Reach,
  context: ProofContext,
): Promise<Verdict<"block">> {
  const { suggestRuns } = await import("./suggest.js");
  const commands = await suggestRuns(unrun, reach, context);
  const lines = [
    "This code has not been run since its last change.",
    listed(unrun.map(({ path }) => path)),
    ...(commands.length > 0 ? ["From the project root, this would run it:", listed(commands)] : []),
    "Run it, or a test that loads it, and report the real output. Reading, linting and type checks do not count.",
    "If it is not safe or not possible to run here, do not: tell the user that it has not been run, and why.",
  ];
  return block(lines.join("\n"), { rule: "execution" });
}
