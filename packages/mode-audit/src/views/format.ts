import { PRICES_DATE } from "../prices.js";
import type { Run } from "../run.js";
import type { Total } from "./totals.js";

export const PRICE_NOTE = `Costs are at API list prices (${PRICES_DATE}) or at your own \`prices\`. They are not a subscription's bill.`;
const UNKNOWN = "unknown";

export function money(usd: number | null): string {
  if (usd === null) return UNKNOWN;
  return usd > 0 && usd < 0.005 ? "<$0.01" : `$${grouped(usd.toFixed(2))}`;
}

export function totalMoney({ knownCostUsd, unpriced }: Total): string {
  if (unpriced === 0) return money(knownCostUsd);
  return knownCostUsd === 0 ? UNKNOWN : `≥ $${grouped((Math.floor(knownCostUsd * 100) / 100).toFixed(2))}`;
}

export function exact(count: number | null): string {
  return count === null ? UNKNOWN : grouped(String(count));
}

export function rounded(count: number | null): string {
  if (count === null || count < 1000) return exact(count);
  const [size, unit] = count >= 999.95e6 ? [1e9, "B"] : count >= 999.95e3 ? [1e6, "M"] : [1e3, "k"];
  return `${(count / size).toFixed(1)}${unit}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** In UTC, so that a report reads the same on every machine. */
export function moment(at: number): string {
  return new Date(at).toISOString().slice(0, 16).replace("T", " ");
}

export function refusalsIn({ counts }: Pick<Run, "counts">): number {
  return (counts.refusal ?? 0) + (counts["gate-held"] ?? 0);
}

export function failuresIn({ counts }: Pick<Run, "counts">): number {
  return (counts.failure ?? 0) + (counts["api-failure"] ?? 0);
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}

/** Not `toLocaleString`, whose first call takes longer than a whole flush. */
function grouped(digits: string): string {
  return digits.replace(/\B(?=(\d{3})+(\.|$))/g, ",");
}
