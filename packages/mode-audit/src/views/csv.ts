import { failuresIn, oneLine, refusalsIn } from "./format.js";
import type { PricedRun } from "./priced.js";

type Cell = string | number | null | undefined;

const COLUMNS: Readonly<Record<string, (run: PricedRun) => Cell>> = {
  id: (run) => run.id,
  name: (run) => run.name,
  kind: (run) => run.kind,
  origin: (run) => run.origin,
  state: (run) => run.state,
  start: (run) => run.start,
  active_ms: (run) => run.activeMs,
  wait_ms: (run) => run.waitMs,
  models: (run) => run.models.join(" "),
  input_tokens: (run) => run.tokens.input,
  output_tokens: (run) => run.tokens.output,
  cache_read_tokens: (run) => run.tokens.cacheRead,
  cache_write_tokens: (run) => run.tokens.cacheWrite,
  cost_usd: (run) => run.costUsd,
  rework_usd: (run) => run.rework?.costUsd,
  nodes: (run) => run.nodes.length,
  refusals: (run) => (run.origin === "import" ? null : refusalsIn(run)),
  failures: failuresIn,
  files: (run) => run.counts.file ?? 0,
};

/** What is not known is an empty cell. */
export function csvOf(runs: readonly PricedRun[]): string {
  const rows = runs.map((run) => Object.values(COLUMNS).map((cellOf) => quoted(cellOf(run))));
  return [Object.keys(COLUMNS), ...rows].map((cells) => cells.join(",")).join("\n");
}

/** A spreadsheet runs a text that starts with `=`, `+`, `-` or `@` as a formula, and some split at a `;`. */
function quoted(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = oneLine(cell).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
