import { basename, join, resolve } from "node:path";
import { codeOf, messageOf, writeAtomically } from "@nerviz/basics";
import { plural } from "@nerviz/basics/wording";
import type { Report } from "@nerviz/core";
import { clean } from "../record/clean.js";
import { csvOf } from "../views/csv.js";
import { pageOf } from "../views/html/page.js";
import { pricedRun } from "../views/priced.js";
import { type Context, historyOf, noRuns, sinceOf } from "./history.js";

export async function report(context: Context): Promise<Report> {
  const { runs, prices, ledger, warnings } = await historyOf(context);
  if (runs.length === 0) return { text: [noRuns(context), ...warnings].join("\n") };
  const file = resolve(context.cwd, context.operands[0] ?? join(ledger.folder, "report.html"));
  const since = sinceOf(context);
  const ruleEvents = context
    .ruleEvents()
    .filter(({ at }) => at >= since)
    .sort((a, b) => a.at - b.at);
  writeAtomically(
    file,
    pageOf(basename(context.root), runs, (run) => ledger.detailsOf(run), prices, ruleEvents),
  );
  return { text: [`Wrote ${plural(runs.length, "run")} to ${file}`, ...warnings].join("\n") };
}

export function exportRuns(context: Context): Promise<Report> {
  const { otlp, csv } = context.flags;
  if ((otlp === undefined) === !csv) context.wrongUsage("Give either --otlp <url> or --csv.");
  return typeof otlp === "string" ? toCollector(endpointOf(otlp, context), context) : toCsv(context);
}

async function toCsv(context: Context): Promise<Report> {
  const { runs, prices, warnings } = await historyOf(context, { withPrompts: false });
  const text = csvOf(runs.map((run) => pricedRun(run, prices)));
  const [name] = context.operands;
  if (name === undefined) return { text };
  const file = resolve(context.cwd, name);
  // Excel reads a file as UTF-8 only if it has the mark.
  writeAtomically(file, `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`);
  return { text: [`Wrote ${plural(runs.length, "run")} to ${file}`, ...warnings].join("\n") };
}

async function toCollector(url: string, context: Context): Promise<Report> {
  const { runs, prices, ledger, warnings } = await historyOf(context, { withPrompts: false });
  const { sendTraces } = await import("../views/otlp.js");
  const source = { project: basename(context.root), prices, detailsOf: ledger.detailsOf.bind(ledger) };
  await sendTraces(runs, url, source).catch((error: Error) => {
    const cause = messageOf(error.cause ?? error) || codeOf(error.cause);
    throw new Error(
      clean(
        `${url} did not take the traces: ${cause}. It must speak OTLP over HTTP, mostly on port 4318. Set headers in OTEL_EXPORTER_OTLP_HEADERS.`,
      ),
    );
  });
  return { text: [`Sent ${plural(runs.length, "run")} to ${clean(url)}`, ...warnings].join("\n") };
}

function endpointOf(given: string, context: Context): string {
  if (!/^https?:\/\//i.test(given) || !URL.canParse(given))
    context.wrongUsage(`--otlp takes a URL such as http://localhost:4318, not "${clean(given)}".`);
  const url = new URL(given);
  if (!/trace/i.test(url.pathname)) url.pathname = `${url.pathname.replace(/\/$/, "")}/v1/traces`;
  return url.href;
}
