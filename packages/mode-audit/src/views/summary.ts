import { plural } from "@nerviz/basics/wording";
import type { Prices } from "../prices.js";
import type { Run } from "../run.js";
import {
  duration,
  exact,
  failuresIn,
  moment,
  money,
  oneLine,
  PRICE_NOTE,
  refusalsIn,
  rounded,
  totalMoney,
} from "./format.js";
import { activeMs, spentBy } from "./priced.js";
import { aligned, type Row } from "./table.js";
import { type Total, titleOf, tokensOf, totalsOf } from "./totals.js";

const RECENT_RUNS = 15;
const MAX_NAMES = 15;

export function summaryOf(runs: readonly Run[], prices: Prices): string {
  const { all, rework, openers, skills, agents, models } = totalsOf(runs, prices);
  const unpriced = models.filter((model) => model.unpriced > 0).map(({ name }) => oneLine(name));
  const recent = runs.slice(-RECENT_RUNS).map((run) => rowOf(run, prices));
  return [
    table(2, [["Started (UTC)", "Run", "Work", "Refused", "Failed", "Tokens", "Cost"], ...recent]),
    totalsTable("Whole runs of", "Runs", openers),
    totalsTable("Spent in skill", "Calls", skills),
    totalsTable("Spent by agent", "Calls", agents),
    totalsTable("Model", "Runs", models),
    [
      `${plural(runs.length, "run")}: ${totalMoney(all)}${rework.count > 0 ? `, of which ${totalMoney(rework)} was rework` : ""}.`,
      ...(all.unpriced > 0 ? [`${plural(all.unpriced, "run")} without a cost.`] : []),
      ...(unpriced.length > 0
        ? [`No price is known for ${unpriced.join(", ")}. Set it in modes.audit.prices.`]
        : []),
      ...(runs.some(({ imported }) => imported)
        ? ["The tokens of imported runs are without cache reads."]
        : []),
      PRICE_NOTE,
    ].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function rowOf(run: Run, prices: Prices): Row {
  const spent = spentBy(run, prices);
  return [
    moment(run.start),
    `${titleOf(run)}${run.closedAt === undefined ? " (open)" : ""}`,
    duration(activeMs(run)),
    run.imported ? "" : exact(refusalsIn(run)),
    exact(failuresIn(run)),
    rounded(tokensOf(spent)),
    money(spent.costUsd),
  ];
}

function totalsTable(title: string, counted: string, totals: readonly Total[]): string {
  if (totals.length === 0) return "";
  const rows = totals
    .slice(0, MAX_NAMES)
    .map((total) => [total.name, exact(total.count), rounded(total.tokens), totalMoney(total)]);
  const rest = totals.length > MAX_NAMES ? `\nand ${totals.length - MAX_NAMES} more, which --json lists` : "";
  return table(1, [[title, counted, "Tokens", "Cost"], ...rows]) + rest;
}

function table(firstNumber: number, rows: readonly Row[]): string {
  return aligned(
    rows.map((row) => row.map(oneLine)),
    firstNumber,
  )
    .map((cells) => cells.join("  "))
    .join("\n");
}
