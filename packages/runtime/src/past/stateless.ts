// The engine for what no agent is doing now: a diff, an old commit, a recorded call.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Change, Evidence } from "@nerviz/core";
import type { ChangeTracker, Engine, ModePlan, RulePlan } from "@nerviz/core/engine";
import { storageInMemory } from "../state/memory.js";
import { storageOnDisk } from "../state/storage.js";

const USUAL: readonly Evidence[] = ["call", "diff"];

/** It keeps no state, and knows of no changes. */
export async function withStatelessEngine<Result>(
  engine: Engine,
  work: (stateless: Engine) => Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), "nerviz-past-"));
  try {
    const plan = { ...engine.plan, notices: [] };
    return await work(withChanges({ ...engine, plan, storage: storageInMemory(storageOnDisk(scratch)) }, []));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function withChanges(engine: Engine, changes: Change[]): Engine {
  const nothing = async (): Promise<undefined> => undefined;
  const tracker: ChangeTracker = {
    failures: [],
    beginTurn: nothing,
    beginCall: nothing,
    endCall: nothing,
    extendCall: nothing,
    endBackgroundCall: nothing,
    endWork: nothing,
    owedTo: async () => changes,
  };
  return { ...engine, changes: { ...engine.changes, follow: () => tracker, inCommit: async () => [] } };
}

/** With these files' texts in place of the disk's, by absolute path. */
export function withTexts(engine: Engine, texts: ReadonlyMap<string, string | undefined>): Engine {
  const { readText } = engine.platform;
  return {
    ...engine,
    platform: {
      ...engine.platform,
      readText: (path) => (texts.has(path) ? texts.get(path) : readText(path)),
    },
  };
}

export function withModes(engine: Engine, modes: readonly ModePlan[]): Engine {
  return { ...engine, plan: { ...engine.plan, modes } };
}

export function isSeenIn(
  evidence: readonly Evidence[],
  { seenIn = USUAL }: Pick<RulePlan, "seenIn">,
): boolean {
  return seenIn.some((each) => evidence.includes(each));
}

/** The judges that this evidence can be put to, with their other rules off. */
export function judgesOf(evidence: readonly Evidence[], { plan }: Engine): ModePlan[] {
  return plan.modes.flatMap((mode) => {
    const rules = mode.rules?.map((rule) =>
      isSeenIn(evidence, rule) ? rule : ({ ...rule, verdict: "off" } as const),
    );
    const canJudge = rules ? rules.some(({ verdict }) => verdict !== "off") : isSeenIn(evidence, {});
    return mode.stage === "judge" && canJudge
      ? { ...mode, rules, allowable: false, maxBlocks: Number.POSITIVE_INFINITY }
      : [];
  });
}
