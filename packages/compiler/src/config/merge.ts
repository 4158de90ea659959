import { type Data, isData } from "../json.js";
import { copyPlace } from "./places.js";
import { contentOf } from "./rule-schema.js";

/** In any mode. Commands that added up would also run the suite that they were meant to stand in for. */
const REPLACED_LISTS = ["commands"];

/** Objects merge and lists replace, but lists of rules, which are lists of objects, add up. */
export function merge(base: Data, over: Data): Data {
  const merged: Data = Object.create(null);
  for (const layer of [base, over]) {
    for (const [key, value] of Object.entries(layer)) {
      if (value === undefined) continue;
      merged[key] =
        REPLACED_LISTS.includes(key) && Array.isArray(value) ? value : combine(merged[key], value);
      copyPlace(layer, key, merged, key);
    }
  }
  return merged;
}

function combine(base: unknown, over: unknown): unknown {
  if (isData(base) && isData(over)) return merge(base, over);
  if (!isRules(base) || !isRules(over)) return over;
  // A copy of an inherited rule takes its place, so that a layer can give it another verdict.
  const copied = new Set(over.map(keyOf));
  const kept = [...base.keys()].filter((index) => !copied.has(keyOf(base[index] ?? {})));
  const rules = [...kept.map((index) => base[index]), ...over];
  for (const [to, from] of kept.entries()) copyPlace(base, from, rules, to);
  for (const index of over.keys()) copyPlace(over, index, rules, kept.length + index);
  return rules;
}

function keyOf(rule: Data): string {
  return `${rule.id} ${contentOf(rule)}`;
}

/** An empty list is none, so it replaces: that is how inherited rules are dropped. */
function isRules(value: unknown): value is Data[] {
  return Array.isArray(value) && value.length > 0 && value.every(isData);
}
