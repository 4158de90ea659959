// The rows of the Java Nerviz's history.jsonl and nodes.jsonl. All their numbers but `t` are strings.
import type { Fields } from "@nerviz/basics";
import { clean } from "../record/clean.js";
import { type Details, type Imported, newRun, noDetails, type Run, runId, type Step } from "../run.js";

/** Nothing for a row without a name or a time. */
export function javaRun(row: Fields, nodes: readonly Fields[]): { run: Run; details: Details } | undefined {
  const active = numberOf(row.duration_ms) ?? 0;
  const waited = numberOf(row.wait_ms) ?? 0;
  const start = Date.parse(String(row.start)) || (numberOf(row.t) ?? Number.NaN) - active - waited;
  if (typeof row.skill !== "string" || Number.isNaN(start)) return undefined;

  const own = {
    ...row,
    cost_usd: row.cost_self_usd,
    cache_read: row.cache_read_self,
    cache_write: row.cache_write_self,
  };
  const root = { ...stepOf(own, start), end: start + active + waited };
  const id = runId(start, root.name, `java${start % 1000}`);
  const run: Run = {
    // A file for each day's runs: two people who import the same rows write the same lines.
    ...newRun(root, { id, session: `java-${id.slice(0, 10)}`, origin: "import", start }),
    waited,
    closedAt: root.end,
    imported: {
      billable: numberOf(row.tokens_billable),
      costUsd: numberOf(row.cost_usd),
      models: modelsOf(row),
    },
    counts: {
      file: numberOf(row.files),
      failure: numberOf(row.failures),
      // Old rows are in Portuguese, but their sign is the same.
      "api-failure": String(row.status).startsWith("❌") ? 1 : undefined,
    },
  };
  for (const node of nodes) {
    const parent = run.steps.findLastIndex(({ name }) => name === node.parent);
    run.steps.push({ ...stepOf(node, start), parent: node.parent === root.name ? 0 : Math.max(0, parent) });
  }
  const tools = [...String(row.tool_calls).matchAll(/([\w.-]+):(\d+)/g)];
  const details: Details = {
    ...noDetails(),
    tools: tools.map(([, tool = "", calls]) => [tool, Number(calls)]),
  };
  // Through JSON, to drop what the row does not know.
  return { run: JSON.parse(JSON.stringify(run)), details };
}

function stepOf(row: Fields, start: number): Step {
  const imported: Imported = {
    billable: numberOf(row.tokens_self),
    cacheRead: numberOf(row.cache_read),
    cacheWrite: numberOf(row.cache_write),
    costUsd: numberOf(row.cost_usd),
    models: modelsOf(row),
  };
  const end = start + (numberOf(row.duration_ms) ?? 0);
  return {
    name: clean(String(row.skill)),
    kind: row.kind === "agent" ? "agent" : "skill",
    start,
    end,
    usage: [],
    imported,
  };
}

function modelsOf({ model }: Fields): string[] {
  return typeof model === "string" ? model.split(/,\s*/).filter(Boolean) : [];
}

function numberOf(value: unknown): number | undefined {
  return /^\d{1,13}(\.\d+)?$/.test(String(value)) ? Number(value) : undefined;
}
