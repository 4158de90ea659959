// A run as it is shown, and as `--json` prints it.
import type { Prices } from "../prices.js";
import type { Imported, Run, Step } from "../run.js";
import { sumOf, type Usage } from "../usage.js";

/** A count is `null` where an imported row does not know it, and the cost where a model has no price. */
export interface Spent {
  readonly tokens: Readonly<Record<"input" | "output" | "cacheRead" | "cacheWrite", number | null>>;
  readonly costUsd: number | null;
  readonly models: readonly string[];
  /** Only for an imported row: input, output and cache writes together. */
  readonly billableTokens?: number;
}

export interface PricedNode extends Spent {
  /** The root is 0. */
  readonly id: number;
  readonly parent: number;
  readonly name: string;
  readonly kind: Step["kind"];
  readonly start: string;
  readonly durationMs: number;
}

export interface PricedRun extends Spent, Pick<Run, "id" | "session" | "origin"> {
  readonly name: string;
  readonly kind: Step["kind"];
  readonly state: "open" | "closed";
  readonly start: string;
  readonly end: string;
  readonly activeMs: number;
  readonly waitMs: number;
  readonly counts: Run["counts"];
  readonly rework: Spent | null;
  /** With the nodes, it adds up to the run. */
  readonly root: Spent;
  /** At any depth, each with only its own tokens. */
  readonly nodes: readonly PricedNode[];
}

export function spentOf({ usage, imported }: { usage: Usage; imported?: Imported }, prices: Prices): Spent {
  if (imported) {
    const { cacheRead = null, cacheWrite = null, costUsd = null, models = [], billable } = imported;
    return {
      tokens: { input: null, output: null, cacheRead, cacheWrite },
      costUsd,
      models,
      billableTokens: billable,
    };
  }
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  for (const each of usage) {
    tokens.input += each.input;
    tokens.output += each.output;
    tokens.cacheRead += each.cacheRead;
    tokens.cacheWrite += each.cacheWrite5m + each.cacheWrite1h;
  }
  return { tokens, costUsd: prices.costOf(usage), models: [...new Set(usage.map(({ model }) => model))] };
}

export function usageOf({ steps, mainThread }: Run): Usage {
  return sumOf([mainThread, ...steps.map(({ usage }) => usage)]);
}

export function spentBy(run: Run, prices: Prices): Spent {
  return spentOf({ usage: usageOf(run), imported: run.imported }, prices);
}

export function activeMs({ start, end, waited }: Run): number {
  return Math.max(0, end - start - waited);
}

export function pricedRun(run: Run, prices: Prices): PricedRun {
  const [first, ...nodes] = run.steps;
  return {
    id: run.id,
    name: first.name,
    kind: first.kind,
    origin: run.origin,
    session: run.session,
    state: run.closedAt === undefined ? "open" : "closed",
    start: new Date(run.start).toISOString(),
    end: new Date(run.end).toISOString(),
    activeMs: activeMs(run),
    waitMs: run.waited,
    ...spentBy(run, prices),
    counts: run.counts,
    rework: run.imported ? null : spentOf({ usage: run.rework }, prices),
    root: spentOf({ usage: sumOf([run.mainThread, first.usage]), imported: first.imported }, prices),
    nodes: nodes.map((step, index) => ({
      id: index + 1,
      parent: step.parent ?? 0,
      name: step.name,
      kind: step.kind,
      start: new Date(step.start).toISOString(),
      durationMs: step.end - step.start,
      ...spentOf(step, prices),
    })),
  };
}
