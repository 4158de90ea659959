import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { code, plural } from "@nerviz/basics/wording";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import type { Context } from "./commands/history.js";
import { Ledger } from "./ledger/ledger.js";
import { Prices } from "./prices.js";
import { totalsOf } from "./views/totals.js";

export function examine(context: Context): Health[] {
  const { dir, prices } = context.options;
  const ledger = new Ledger(context);
  if (!canWriteIn(ledger.folder))
    return [health.fail(`Nothing can be written to ${dir}.`, "Point modes.audit.dir at a writable folder.")];

  const { runs, unreadable } = ledger.read();
  const lines: Health[] = [health.pass(`The ledger in ${dir} holds ${plural(runs.length, "run")}.`)];
  if (unreadable.length > 0) {
    lines.push(
      health.warn(
        `${plural(unreadable.length, "line")} of the ledger cannot be read, such as ledger/${unreadable[0]}.`,
        "Upgrade Nerviz if a newer one wrote it. Else delete the line.",
      ),
    );
  }
  for (const { name, unpriced } of totalsOf(runs, new Prices(prices)).models) {
    if (unpriced > 0) lines.push(health.warn(`${code(name)} has no price.`, "Set it in modes.audit.prices."));
  }
  return lines;
}

function canWriteIn(folder: string): boolean {
  if (!existsSync(folder)) return dirname(folder) !== folder && canWriteIn(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}
