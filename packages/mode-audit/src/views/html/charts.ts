import { plural } from "@nerviz/basics/wording";
import type { Prices } from "../../prices.js";
import type { Details, Run } from "../../run.js";
import { moment, money, rounded, totalMoney } from "../format.js";
import { spentBy } from "../priced.js";
import { Total } from "../totals.js";
import { html, type Markup, percent } from "./markup.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_COLUMNS = 60;
const MAX_BARS = 8;

/** `runs` are oldest first. */
export function costOverTime(runs: readonly Run[], prices: Prices): Markup {
  const [first = 0, last = 0] = [runs[0], runs.at(-1)].map((run) => Math.floor((run?.start ?? 0) / DAY_MS));
  const days = Math.ceil((last - first + 1) / MAX_COLUMNS);
  const dateOf = (day: number): string => moment(day * DAY_MS).slice(0, 10);
  const columnOf = (day: number): number => Math.floor((day - first) / days);
  const columns = Array.from(
    { length: columnOf(last) + 1 },
    (_, index) => new Total(dateOf(first + index * days)),
  );
  for (const run of runs) columns[columnOf(Math.floor(run.start / DAY_MS))]?.add(spentBy(run, prices));
  const most = Math.max(...columns.map(({ knownCostUsd }) => knownCostUsd));
  const column = (total: Total): Markup => {
    const label = `${total.name}: ${totalMoney(total)} in ${plural(total.count, "run")}`;
    return html`<li title="${label}"><i role="img" aria-label="${label}" style="height:${percent(total.knownCostUsd, most)}"></i></li>`;
  };
  return html`<section><div class="spread"><h2>Cost over time</h2>
    <small>up to ${money(most)} in ${days === 1 ? "a day" : `${days} days`}</small></div>
    <figure><ol class="columns">${columns.map(column)}</ol>
    <figcaption><span>${dateOf(first)}</span><span>${dateOf(last)}</span></figcaption></figure></section>`;
}

export function bars(
  title: string,
  hue: "skill" | "agent",
  counted: string,
  totals: readonly Total[],
): Markup {
  const most = totals[0]?.knownCostUsd ?? 0;
  const bar = (total: Total): Markup => html`<li><div class="spread">
    <span>${total.name} <small>${plural(total.count, counted)}, ${rounded(total.tokens)} tokens</small></span>
    <b>${totalMoney(total)}</b></div>
    <span class="track ${hue}"><i style="width:${percent(total.knownCostUsd, most)}"></i></span></li>`;
  const rest = totals.slice(MAX_BARS);
  return html`<section><h2>${title}</h2><ol class="bars">${totals.slice(0, MAX_BARS).map(bar)}</ol>
    ${totals.length === 0 && html`<p class="dim">None.</p>`}
    ${rest.length > 0 && html`<details><summary>${rest.length} more</summary><ol class="bars">${rest.map(bar)}</ol></details>`}
    </section>`;
}

export function contextGrowth({ start, end }: Run, { context }: Details): Markup | false {
  if (context.length < 2) return false;
  const peak = Math.max(1, ...context.map(([, tokens]) => tokens));
  const points = context.map(([at, tokens]) =>
    [(100 * (at - start)) / Math.max(1, end - start), 100 - (100 * tokens) / peak]
      .map((each) => each.toFixed(1))
      .join(),
  );
  const label = `from ${rounded(context[0]?.[1] ?? 0)} tokens to a peak of ${rounded(peak)}`;
  return html`<h3>Context of the main thread <small>${label}</small></h3>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${label}"><polyline points="${points.join(" ")}"/></svg>`;
}
