// A rule is a section whose heading starts with its id. Its quotes decide which state it may have.
import { plural } from "@nerviz/basics/wording";
import type { Finding } from "@nerviz/core";
import { sectionsOf } from "@nerviz/markdown";
import type { Corpus } from "./corpus.js";
import { error } from "./finding.js";
import type { Quotes } from "./quotes.js";

const ID = /^[*_]*([A-Z]+-?\d+)\b/;
/** The label may be in any language. */
const STATE = /^[-*_ ]*[\p{L} ]+[*_]*:[*_` ]*(candidate|active|inferred)[*_`. ]*$/imu;

export function faultsOfRules(corpus: Corpus, quotes: Quotes): Finding[] {
  const path = corpus.options.rules;
  const all = quotes.on(path);
  const seen = new Set<string>();
  const ofRules = sectionsOf(corpus.textOf(path) ?? "").flatMap(({ title, body, line, lastLine }) => {
    const id = ID.exec(title)?.[1];
    if (!id) return [];
    if (seen.size === seen.add(id).size)
      return error("duplicate-rule", path, `${id} is taken.`, "Give this rule the next free id.", line);
    const state = STATE.exec(body)?.[1]?.toLowerCase();
    if (!state)
      return error(
        "rule-state",
        path,
        `${id} has no state.`,
        "Add a line `State: candidate`, `active` or `inferred`.",
        line,
      );

    const sources = all.flatMap(
      (quote) => (quote.line > line && quote.line <= lastLine && quote.source) || [],
    );
    const count = independent(sources, corpus);
    if (count === 0)
      return error(
        "rule-state",
        path,
        `${id} has no real quote.`,
        "Quote what it rests on, or take it out.",
        line,
      );
    const due = count > 1 ? "active" : "candidate";
    return state === due || state === "inferred"
      ? []
      : error(
          "rule-state",
          path,
          `${id} is ${state}, with quotes from ${plural(count, "independent source")}.`,
          `Set its state to ${due}.`,
          line,
        );
  });
  return [...all.flatMap(({ fault }) => fault ?? []), ...ofRules];
}

/** Sources of one origin, or with one text, count once. */
function independent(sources: readonly string[], { listed }: Corpus): number {
  const entries = sources.flatMap((path) => listed.get(path) ?? []);
  return Math.min(
    new Set(entries.map(({ origin }) => origin.toLowerCase())).size,
    new Set(entries.map(({ sha256 }) => sha256)).size,
  );
}
