import { plural } from "@nerviz/basics/wording";
import type { Prices } from "../../prices.js";
import { type Details, EVENT_LABELS, type EventKind, type Run, type RunEvent } from "../../run.js";
import { duration, failuresIn, moment, money, refusalsIn } from "../format.js";
import { activeMs, spentBy, spentOf } from "../priced.js";
import { MAIN_THREAD, titleOf } from "../totals.js";
import { type Branch, treeOf } from "../tree.js";
import { contextGrowth } from "./charts.js";
import { html, type Markup, percent } from "./markup.js";

/** The events that get a mark on the timeline. */
const HUES: Partial<Record<EventKind, string>> = {
  refusal: "bad",
  "gate-held": "bad",
  failure: "warn",
  "api-failure": "warn",
};

export function runView(run: Run, details: Details, prices: Prices, isExpanded: boolean): Markup {
  const [refusals, failures] = [refusalsIn(run), failuresIn(run)];
  const events = details.events.filter(({ kind }) => kind !== "gate-passed");
  return html`<details${isExpanded && html` open`}><summary>
    <span><b>${titleOf(run)}</b> <small>${moment(run.start)}${run.closedAt === undefined && ", still open"}</small></span>
    <span><small>${refusals > 0 && html`<b class="bad">${plural(refusals, "refusal")}</b> · `}
    ${failures > 0 && html`<b class="warn">${plural(failures, "failure")}</b> · `}${duration(activeMs(run))} of work ·</small>
    <b>${money(spentBy(run, prices).costUsd)}</b></span></summary>
    ${details.prompt && html`<q>${details.prompt}</q>`}
    <h3>Timeline ${run.imported && html`<small>imported: the bars show how long each step took, but not when</small>`}</h3>
    <ol class="bars timeline">${treeOf(run).map((branch) => lane(branch, run, events, prices))}</ol>
    ${run.mainThread.length > 0 && html`<p class="dim">${MAIN_THREAD}: ${money(prices.costOf(run.mainThread))}</p>`}
    ${contextGrowth(run, details)}
    ${events.length > 0 && html`<h3>What happened</h3><ol class="events">${events.map((event) => eventView(event, run))}</ol>`}
    ${details.files.length > 0 && html`<h3>${plural(details.files.length, "file")} touched</h3><code>${details.files.join(", ")}</code>`}
    </details>`;
}

function lane(
  { step, index, depth, end }: Branch,
  run: Run,
  events: readonly RunEvent[],
  prices: Prices,
): Markup {
  const left = (at: number): string => percent(at - run.start, run.end - run.start);
  const marks = events
    .filter((event) => event.step === index && HUES[event.kind])
    .map(
      ({ kind, at }) =>
        html`<i class="mark ${HUES[kind]}" style="left:${left(at)}" title="${EVENT_LABELS[kind]}"></i>`,
    );
  return html`<li><div class="spread">
    <span style="padding-left:${Math.min(depth, 6)}rem">${step.name} <small>${step.kind}, ${duration(end - step.start)}</small></span>
    <span>${money(spentOf(step, prices).costUsd)}</span></div>
    <span class="track ${step.kind}"><i style="left:${left(step.start)};width:${percent(end - step.start, run.end - run.start)}"></i>${marks}</span></li>`;
}

function eventView({ kind, at, step, mode, subject, text }: RunEvent, run: Run): Markup {
  return html`<li><span class="dim">+${duration(at - run.start)}</span> <b class="${HUES[kind]}">${EVENT_LABELS[kind]}</b>
    ${mode && `by ${mode}`} ${step > 0 && `in ${run.steps[step]?.name}`} ${subject && html`<code>${subject}</code>`}
    <small>${text}</small></li>`;
}
