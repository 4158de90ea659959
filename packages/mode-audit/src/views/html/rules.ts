// Which rules fire, how often people override them, and whether that is changing.
import { groupBy } from "@nerviz/basics";
import { plural } from "@nerviz/basics/wording";
import type { RuleEvent } from "@nerviz/core";
import { exact, moment } from "../format.js";
import { html, type Markup, percent } from "./markup.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_COLUMNS = 30;
const MAX_ROWS = 12;

interface Series {
  readonly hue: "bad" | "warn" | "skill" | "agent";
  has(event: RuleEvent): boolean;
}

const isFired = ({ what }: RuleEvent): boolean => what === "refused" || what === "warned";

const SERIES: Readonly<Record<string, Series>> = {
  Refusals: { hue: "skill", has: ({ what }) => what === "refused" },
  Overrides: { hue: "agent", has: ({ what }) => what === "allowed" },
  "Weakened tests": { hue: "warn", has: (event) => event.rule === "weakened-tests" && isFired(event) },
  "Gates that let go": { hue: "bad", has: ({ what }) => what === "let-go" },
};

/** `events` are oldest first. */
export function rulesOverTime(events: readonly RuleEvent[]): Markup | false {
  const [first = 0, last = 0] = [events[0], events.at(-1)].map((event) =>
    Math.floor((event?.at ?? 0) / DAY_MS),
  );
  const days = Math.ceil((last - first + 1) / MAX_COLUMNS);
  const dateOf = (day: number): string => moment(day * DAY_MS).slice(0, 10);
  const columnOf = (at: number): number => Math.floor((Math.floor(at / DAY_MS) - first) / days);
  const chart = ([name, { hue, has }]: [string, Series]): Markup => {
    const own = events.filter(has);
    const byColumn = groupBy(own, ({ at }) => columnOf(at));
    const counts = Array.from(
      { length: columnOf(last * DAY_MS) + 1 },
      (_, index) => byColumn.get(index)?.length ?? 0,
    );
    const most = Math.max(...counts);
    const columns = counts.map((count, index) => {
      const label = `${dateOf(first + index * days)}: ${count}`;
      return html`<li title="${label}"><i role="img" aria-label="${label}" style="height:${percent(count, most)}"></i></li>`;
    });
    return html`<figure><div class="spread"><span>${name} <small>up to ${exact(most)}</small></span><b>${exact(own.length)}</b></div>
      <ol class="columns small ${hue}">${columns}</ol></figure>`;
  };
  return (
    events.length > 0 &&
    html`<section><h2>Rules over time <small>${dateOf(first)} to ${dateOf(last)}, a column for ${days === 1 ? "each day" : `every ${plural(days, "day")}`}</small></h2>
    <div class="grid charts">${Object.entries(SERIES).map(chart)}</div>${tableOf(events)}</section>`
  );
}

function tableOf(events: readonly RuleEvent[]): Markup {
  const rows = [...groupBy(events, ({ mode, rule }) => `${mode} ${rule}`).values()]
    .map((own) => ({
      ...own[0],
      fired: own.filter(isFired).length,
      allowed: own.filter(({ what }) => what === "allowed").length,
    }))
    .sort((a, b) => b.fired - a.fired)
    .slice(0, MAX_ROWS)
    .map(
      ({ rule, mode, fired, allowed }) =>
        html`<tr><td>${rule} <small>${mode}</small></td><td>${exact(fired)}</td><td>${exact(allowed)}</td></tr>`,
    );
  const head = ["Rule", "Fired", "Overridden"].map((name) => html`<th scope="col">${name}</th>`);
  return html`<table><tr>${head}</tr>${rows}</table>`;
}
