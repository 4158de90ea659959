import { groupBy } from "@nerviz/basics";
import type { Prices } from "../prices.js";
import type { Run } from "../run.js";
import { addUsage, type Usage } from "../usage.js";
import { type Spent, spentOf } from "./priced.js";

export const MAIN_THREAD = "(main thread)";

/** Of what is known. `unpriced` says how many of its parts have no cost, and so are missing from the sum. */
export class Total {
  count = 0;
  tokens = 0;
  knownCostUsd = 0;
  unpriced = 0;

  constructor(readonly name: string) {}

  add(spent: Spent): void {
    this.count++;
    this.tokens += tokensOf(spent) ?? 0;
    if (spent.costUsd === null) this.unpriced++;
    else this.knownCostUsd += spent.costUsd;
  }
}

/** Costliest first. */
export interface Totals {
  readonly all: Total;
  readonly rework: Total;
  /** Whole runs, by what opened them. */
  readonly openers: readonly Total[];
  /** What each spent itself, so these two add up to all. */
  readonly skills: readonly Total[];
  readonly agents: readonly Total[];
  /** Imported runs do not know theirs. */
  readonly models: readonly Total[];
}

export function totalsOf(runs: readonly Run[], prices: Prices): Totals {
  const [all, rework] = [new Total("all"), new Total("rework")];
  const groups = { opener: new Group(), skill: new Group(), agent: new Group(), model: new Group() };
  for (const run of runs) {
    const usage: Usage = [];
    for (const step of run.steps.filter(({ kind }) => kind !== "prompt")) {
      (step.kind === "agent" ? groups.agent : groups.skill).add(step.name, spentOf(step, prices));
      for (const each of step.usage) addUsage(usage, each);
    }
    if (run.mainThread.length > 0) groups.agent.add(MAIN_THREAD, spentOf({ usage: run.mainThread }, prices));
    for (const each of run.mainThread) addUsage(usage, each);
    for (const [model, own] of groupBy(usage, (each) => each.model))
      groups.model.add(model, spentOf({ usage: own }, prices));
    const spent = spentOf({ usage, imported: run.imported }, prices);
    all.add(spent);
    groups.opener.add(titleOf(run), spent);
    if (run.rework.length > 0) rework.add(spentOf({ usage: run.rework }, prices));
  }
  const { opener, skill, agent, model } = groups;
  return {
    all,
    rework,
    openers: opener.sorted(),
    skills: skill.sorted(),
    agents: agent.sorted(),
    models: model.sorted(),
  };
}

export function titleOf({ steps: [{ kind, name }], origin }: Run): string {
  if (kind === "prompt") return "(plain prompt)";
  return kind === "skill" && origin !== "genesis" ? `/${name}` : name;
}

/** For an imported row it lacks the cache reads, which only some of them know. */
export function tokensOf({ tokens, billableTokens }: Spent): number | null {
  if (tokens.input === null) return billableTokens ?? null;
  return Object.values(tokens).reduce((sum: number, count) => sum + (count ?? 0), 0);
}

class Group {
  private readonly totals = new Map<string, Total>();

  add(name: string, spent: Spent): void {
    if (!this.totals.has(name)) this.totals.set(name, new Total(name));
    this.totals.get(name)?.add(spent);
  }

  sorted(): Total[] {
    return [...this.totals.values()].sort((a, b) => b.knownCostUsd - a.knownCostUsd || b.tokens - a.tokens);
  }
}
