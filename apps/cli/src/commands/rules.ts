import { groupBy, uniqueBy } from "@nerviz/basics";
import { indented, shortened } from "@nerviz/basics/wording";
import type { RuleEvent } from "@nerviz/core";
import { type Engine, TALLY, verdictOf, withCliCommand } from "@nerviz/core/engine";
import { type Command, type Commands, EXIT, JSON_FLAG } from "../command.js";
import { inline } from "../inline.js";
import { printReport } from "../output.js";
import { type Unenforced, unenforcedIn } from "../written/unenforced.js";

/** Fewer overrides than this say little about a rule. */
const TELLING_OVERRIDES = 3;

interface Row {
  readonly id: string;
  readonly mode: string;
  readonly verdict: string;
  /** How often it refused, asked or warned. */
  readonly fired: number;
  readonly allowed: number;
  readonly isMostlyOverridden: boolean;
}

interface Report {
  readonly version: number;
  readonly rules: readonly Row[];
  readonly unenforced: readonly Unenforced[];
}

const rules: Command = {
  description: "List each rule with its refusals and overrides, and the written rules that no hook holds.",
  flags: JSON_FLAG,
  async run(invocation) {
    const engine = await invocation.project.open();
    printReport<Report>(
      { version: 1, rules: rowsOf(engine), unenforced: await unenforcedIn(engine.root, engine) },
      (report) => withCliCommand(textOf(report), engine.plan),
      invocation,
    );
    return EXIT.fine;
  },
};

export const commands: Commands = { rules };

function rowsOf({ plan, storage }: Engine): Row[] {
  const events = groupBy(
    storage.logOf(TALLY.folder, TALLY.events).read<RuleEvent>().records,
    ({ mode }) => mode,
  );
  return plan.modes.flatMap((mode) => {
    const byRule = groupBy(events.get(mode.name) ?? [], ({ rule }) => rule);
    // A mode that lists no rules is known by those that it has named, or else is one rule.
    const named = byRule.size > 0 || mode.stage !== "judge" ? [...byRule.keys()] : [mode.name];
    return uniqueBy(mode.rules?.map(({ id }) => id) ?? named, String).map((id): Row => {
      const count = (...kinds: RuleEvent["what"][]): number =>
        byRule.get(id)?.filter(({ what }) => kinds.includes(what)).length ?? 0;
      const [listed = "block", allowed] = [verdictOf(id, mode), count("allowed")];
      return {
        id,
        mode: mode.name,
        verdict: listed !== "off" && mode.level === "warn" ? "warn" : listed,
        fired: count("refused", "warned"),
        allowed,
        // A yes to a rule that asks is no override.
        isMostlyOverridden:
          listed === "block" && allowed >= TELLING_OVERRIDES && allowed * 2 > count("refused"),
      };
    });
  });
}

function textOf({ rules: rows, unenforced }: Report): string {
  const cells = [
    ["Rule", "Mode", "Verdict", "Fired", "Allowed", ""],
    ...rows
      .toSorted((a, b) => b.fired - a.fired)
      .map(({ id, mode, verdict, fired, allowed, isMostlyOverridden }) => [
        id,
        mode,
        verdict,
        `${fired}`,
        `${allowed}`,
        isMostlyOverridden ? "Mostly overridden: narrow it, or let it warn." : "",
      ]),
  ];
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const table = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join("  ")
      .trimEnd(),
  );
  const written = unenforced.map(({ file, line, text, proposal }) =>
    [
      `${file}:${line}: ${shortened(text, 200)}`,
      ...(proposal ? [indented(`modes: ${inline(proposal.modes)}`)] : []),
    ].join("\n"),
  );
  const hint =
    "Nothing was switched on. Add a piece to the config, and `npx nerviz replay` shows how often the past broke it.";
  const rest =
    written.length > 0
      ? ["Written rules that a hook could hold, and none does:", ...written, hint]
      : ["No written rule was found that a hook could hold and none does."];
  return [table.join("\n"), ...rest].join("\n\n");
}
