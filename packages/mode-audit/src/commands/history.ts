import { messageOf } from "@nerviz/basics";
import { plural } from "@nerviz/basics/wording";
import type { CommandContext } from "@nerviz/core";
import { Ledger } from "../ledger/ledger.js";
import type { Options } from "../options.js";
import { Prices } from "../prices.js";
import { catchUp } from "../record/upkeep.js";
import type { Run } from "../run.js";
import { isPlain } from "../run.js";

export type Context = CommandContext<Options>;

const HOUR_MS = 60 * 60 * 1000;
const UNITS: Readonly<Record<string, number>> = { h: HOUR_MS, d: 24 * HOUR_MS, w: 7 * 24 * HOUR_MS };

export interface History {
  readonly ledger: Ledger;
  readonly prices: Prices;
  /** Oldest first, and within `--since`. */
  readonly runs: readonly Run[];
  /** What the runs may lack, and why. */
  readonly warnings: readonly string[];
}

export async function historyOf(
  context: Context,
  { withPrompts = true }: { withPrompts?: boolean } = {},
): Promise<History> {
  const since = sinceOf(context);
  const warnings = await catchUp(context).then(
    (): string[] => [],
    (error: unknown) => [`What sessions did since their last stop could not be added: ${messageOf(error)}`],
  );
  const ledger = new Ledger(context);
  const { runs, unreadable } = ledger.read();
  if (unreadable.length > 0) {
    const lines = plural(unreadable.length, "line");
    warnings.push(
      `Left out: ${lines} of the ledger, damaged or from a newer Nerviz, such as ledger/${unreadable[0]}.`,
    );
  }
  // A run that was made from a transcript holds that session's prompts too.
  const covered = new Map(
    runs.flatMap(({ origin, session, end }) => (origin === "genesis" ? [[session, end] as const] : [])),
  );
  const isWanted = (run: Run): boolean =>
    !isPlain(run) || (withPrompts && run.start > (covered.get(run.session) ?? 0));
  return {
    ledger,
    prices: new Prices(context.options.prices),
    runs: runs.filter((run) => run.start >= since && isWanted(run)),
    warnings,
  };
}

export function noRuns({ flags }: Context): string {
  return flags.since ? `No run since ${flags.since}.` : "No run yet. Each prompt to the agent leaves one.";
}

export function sinceOf({ flags: { since }, wrongUsage }: Context): number {
  if (typeof since !== "string") return Number.NEGATIVE_INFINITY;
  const [, count, unit = ""] = /^(\d+)([hdw])$/.exec(since.toLowerCase()) ?? [];
  // Date.parse alone would take "7" for a month.
  const date = /^\d{4}-\d\d-\d\d/.test(since) ? Date.parse(since) : Number.NaN;
  const time = count ? Date.now() - Number(count) * (UNITS[unit] ?? 0) : date;
  return Number.isNaN(time)
    ? wrongUsage(`--since takes a date such as 2026-10-01, or a span such as 7d, not "${since}".`)
    : time;
}
