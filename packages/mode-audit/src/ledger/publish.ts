import { writeAtomically } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import type { Options } from "../options.js";
import { Prices } from "../prices.js";
import type { Details, Run } from "../run.js";
import { markdownOf } from "../views/markdown.js";
import { LEDGER_VERSION, Ledger } from "./ledger.js";

/** The ledger's line comes last, so that a run that is listed has its files. */
export function publish(run: Run, details: Details, context: ProjectContext<Options>, earlier?: Run): void {
  const ledger = new Ledger(context);
  writeAtomically(ledger.fileOf(run, "json"), `${JSON.stringify({ version: LEDGER_VERSION, ...details })}\n`);
  writeAtomically(
    ledger.fileOf(run, "md"),
    `${markdownOf(run, details, new Prices(context.options.prices))}\n`,
  );
  ledger.append(run, earlier);
}
