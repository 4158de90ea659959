import type { Report } from "@nerviz/core";
import { PRICES_DATE } from "../prices.js";
import { isPlain } from "../run.js";
import { markdownOf } from "../views/markdown.js";
import { pricedRun } from "../views/priced.js";
import { summaryOf } from "../views/summary.js";
import { totalsOf } from "../views/totals.js";
import { type Context, historyOf, noRuns } from "./history.js";

const JSON_VERSION = 1;

export async function list(context: Context): Promise<Report> {
  const { runs, prices, warnings } = await historyOf(context);
  if (!context.flags.json)
    return { text: [runs.length > 0 ? summaryOf(runs, prices) : noRuns(context), ...warnings].join("\n") };
  const opened = runs.filter((run) => !isPlain(run));
  const json = {
    version: JSON_VERSION,
    pricesDate: PRICES_DATE,
    runs: opened.map((run) => pricedRun(run, prices)),
    totals: totalsOf(opened, prices),
    prompts: runs.filter(isPlain).map((run) => pricedRun(run, prices)),
    warnings,
  };
  return { text: "", json };
}

export async function show(context: Context): Promise<Report> {
  const [wanted = ""] = context.operands;
  const { runs, prices, ledger } = await historyOf(
    context,
    context.flags.json && !wanted ? { withPrompts: false } : {},
  );
  const run =
    runs.findLast(({ id, steps }) => id === wanted || steps[0].name === wanted.replace(/^\//, "")) ??
    runs.findLast(({ id }) => id.startsWith(wanted.replace(/[ :]/g, (sign) => (sign === " " ? "T" : "-"))));
  if (!run && wanted)
    throw new Error(`No run has the name, id or start "${wanted}". \`npx nerviz audit\` lists them.`);
  if (!run) return { text: noRuns(context), json: { version: JSON_VERSION } };
  const details = ledger.detailsOf(run);
  const json = { ...pricedRun(run, prices), ...details, version: JSON_VERSION };
  return { text: markdownOf(run, details, prices), json };
}
