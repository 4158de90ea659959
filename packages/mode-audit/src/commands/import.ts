import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Fields, parseFields, readText } from "@nerviz/basics";
import { listOf, plural } from "@nerviz/basics/wording";
import type { Report } from "@nerviz/core";
import { Ledger } from "../ledger/ledger.js";
import { publish } from "../ledger/publish.js";
import type { Context } from "./history.js";
import { javaRun } from "./java-runs.js";

const JAVA_FOLDER = ".claude/audit-usage";
const MAX_LISTED = 10;
const NEVER_KEPT =
  "Not carried over: input and output tokens, which those ledgers never kept apart, so a run keeps the cost that was " +
  "recorded, or has none; plan usage, effort, peak context and re-read figures; and the old reports, which stay where they are.";

interface Row {
  readonly place: string;
  readonly fields: Fields | undefined;
}

export function importLedgers(context: Context): Report {
  const [given] = context.operands;
  const folder = given === undefined ? join(context.root, JAVA_FOLDER) : resolve(context.cwd, given);
  const [history, nodes] = [rowsIn(folder, "history.jsonl"), rowsIn(folder, "nodes.jsonl")];
  if (history.length + nodes.length === 0)
    return { text: `Nothing to import: ${given ?? JAVA_FOLDER} has no ledger rows.` };

  const known = new Set(new Ledger(context).read().runs.map(({ id }) => id));
  const used = new Set<Row>();
  const [added, old] = [new Set<string>(), new Set<string>()];
  for (const row of history) {
    const own = nodes.filter(
      ({ fields }) => typeof fields?.skill === "string" && fields.run && fields.run === row.fields?.report,
    );
    const made =
      row.fields &&
      javaRun(
        row.fields,
        own.map(({ fields }) => fields ?? {}),
      );
    if (!made) continue;
    for (const each of [row, ...own]) used.add(each);
    const { id } = made.run;
    if (!known.has(id) && !added.has(id) && !context.flags["dry-run"])
      publish(made.run, made.details, context);
    (known.has(id) ? old : added).add(id);
  }

  const lost = [...history, ...nodes].filter((row) => !used.has(row)).map(({ place }) => place);
  const verb = context.flags["dry-run"] ? "Would import" : "Imported";
  const lines = [
    added.size > 0
      ? `${verb} ${plural(added.size, "run")} into ${context.options.dir}.`
      : "Nothing to import.",
    old.size > 0 && `Already in the ledger: ${plural(old.size, "run")}.`,
    lost.length > 0 &&
      `Left out: ${plural(lost.length, "row")}, damaged or of no known run: ${listOf(lost, MAX_LISTED)}`,
    added.size > 0 && NEVER_KEPT,
  ];
  return { text: lines.filter(Boolean).join("\n") };
}

function rowsIn(folder: string, name: string): Row[] {
  const file = join(folder, name);
  const text = readText(file);
  if (text === undefined && existsSync(file)) throw new Error(`${file} cannot be read, or is over 64 MB.`);
  return (text ?? "")
    .split("\n")
    .flatMap((line, index) =>
      line.trim() ? { place: `${name}:${index + 1}`, fields: parseFields(line) } : [],
    );
}
