// The page has no script and loads nothing, so it is safe to open and to pass on.

import { plural } from "@nerviz/basics/wording";
import type { RuleEvent } from "@nerviz/core";
import type { Prices } from "../../prices.js";
import type { Details, Run } from "../../run.js";
import { duration, exact, moment, money, PRICE_NOTE, refusalsIn, rounded, totalMoney } from "../format.js";
import { activeMs, spentOf } from "../priced.js";
import { titleOf, tokensOf, totalsOf } from "../totals.js";
import { bars, costOverTime } from "./charts.js";
import { html, type Markup } from "./markup.js";
import { rulesOverTime } from "./rules.js";
import { runView } from "./run.js";
import { STYLE } from "./style.js";

const MAX_RUNS = 200;
const MAX_TURNS = 5;

type Shown = readonly (readonly [Run, Details])[];

export function pageOf(
  project: string,
  runs: readonly Run[],
  detailsOf: (run: Run) => Details,
  prices: Prices,
  ruleEvents: readonly RuleEvent[] = [],
): string {
  const { all, rework, openers, skills, agents, models } = totalsOf(runs, prices);
  const shown: Shown = runs
    .slice(-MAX_RUNS)
    .reverse()
    .map((run) => [run, detailsOf(run)]);
  const sum = (measure: (run: Run) => number): number => runs.reduce((total, run) => total + measure(run), 0);
  const figures = {
    Cost: totalMoney(all),
    Runs: exact(runs.length),
    Tokens: rounded(all.tokens),
    Work: duration(sum(activeMs)),
    Refusals: exact(sum(refusalsIn)),
    Rework: runs.every(({ imported }) => imported) ? money(null) : totalMoney(rework),
  };
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${project}: skills and agents</title><style>${STYLE}</style></head><body>
<header><h1>${project}</h1><p class="dim">What skills and agents did and cost, from ${moment(runs[0]?.start ?? 0)}
to ${moment(runs.at(-1)?.end ?? 0)} UTC</p></header>
<main>
<dl class="grid figures">${Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
${costOverTime(runs, prices)}
${rulesOverTime(ruleEvents)}
<div class="grid">${bars("Whole runs", "skill", "run", openers)}${bars("Spent in each skill", "skill", "call", skills)}
${bars("Spent by each agent", "agent", "call", agents)}${bars("Models", "agent", "run", models)}</div>
${costliestTurns(shown, prices)}
<section><h2>${shown.length < runs.length ? `The latest ${shown.length} runs` : "Runs"}</h2>
${shown.map(([run, details], index) => runView(run, details, prices, index === 0))}</section>
</main>
<footer>${PRICE_NOTE.replaceAll("`", "")} ${all.unpriced > 0 && `The sums lack ${plural(all.unpriced, "run")} of unknown cost.`}
Rework is what was spent on answering a refusal, a failed call or a held stop.</footer></body></html>
`.text;
}

function costliestTurns(shown: Shown, prices: Prices): Markup | false {
  const rows = shown
    .flatMap(([run, { turns }]) => turns.map((turn) => ({ ...turn, run, spent: spentOf(turn, prices) })))
    .sort((a, b) => (b.spent.costUsd ?? 0) - (a.spent.costUsd ?? 0))
    .slice(0, MAX_TURNS)
    .map(
      ({
        run,
        step,
        at,
        tools,
        spent,
      }) => html`<tr><td>${run.steps[step]?.name} <small>in ${titleOf(run)}, ${moment(at)}</small></td>
      <td>${tools.join(", ")}</td><td>${rounded(tokensOf(spent))}</td><td>${money(spent.costUsd)}</td></tr>`,
    );
  const head = ["Step", "Called", "Tokens", "Cost"].map((name) => html`<th scope="col">${name}</th>`);
  return (
    rows.length > 0 && html`<section><h2>Costliest turns</h2><table><tr>${head}</tr>${rows}</table></section>`
  );
}
