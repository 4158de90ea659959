// A run's report. It is read as plain text too, so its tables are aligned.

import { plural } from "@nerviz/basics/wording";
import type { Prices } from "../prices.js";
import { type Details, EVENT_LABELS, type Run, type RunEvent } from "../run.js";
import { duration, exact, moment, money, oneLine, PRICE_NOTE, rounded } from "./format.js";
import { activeMs, type Spent, spentBy, spentOf } from "./priced.js";
import { aligned, type Row } from "./table.js";
import { MAIN_THREAD, titleOf, tokensOf } from "./totals.js";
import { treeOf } from "./tree.js";

const ORIGINS: Record<Run["origin"], string> = {
  user: "Typed by the user",
  model: "Called by the model",
  prompt: "Asked by the user",
  genesis: "Made from a transcript",
  import: "Imported from the Java Nerviz",
};

export function markdownOf(run: Run, details: Details, prices: Prices): string {
  const { prompt, events, files, tools } = details;
  return [
    `# ${code(titleOf(run))}`,
    overview(run, details, prices)
      .map((line) => `- ${line}`)
      .join("\n"),
    ...section("Prompt", prompt ? [code(prompt)] : []),
    ...section("Who spent it", spending(run, prices)),
    ...section(
      "What happened",
      events.map((event) => eventLine(event, run)),
    ),
    ...section(
      "Files touched",
      files.toSorted().map((path) => `- ${code(path)}`),
    ),
    ...section(
      "Tools",
      tools.length > 0 ? [tools.map(([tool, calls]) => `${code(tool)} ${calls}`).join(", ")] : [],
    ),
    ...section("Costliest turns", costliest(run, details, prices)),
    PRICE_NOTE,
  ].join("\n\n");
}

function overview(run: Run, { context, events }: Details, prices: Prices): string[] {
  const spent = spentBy(run, prices);
  const rework = spentOf({ usage: run.rework }, prices);
  const { file: _, ...counts } = run.counts;
  const unlisted = Object.values(counts).reduce((sum, count) => sum + count, 0) - events.length;
  return [
    `${ORIGINS[run.origin]} at ${moment(run.start)} UTC${run.closedAt === undefined ? ", and still open" : ""}`,
    `Time: ${duration(activeMs(run))} of work, ${duration(run.waited)} of waiting for the user`,
    `Cost: ${money(spent.costUsd)} for ${exact(tokensOf(spent))} tokens`,
    ...(spent.models.length > 0 ? [`Models: ${spent.models.map(code).join(", ")}`] : []),
    ...(run.rework.length > 0
      ? [`Rework: ${money(rework.costUsd)} for ${exact(tokensOf(rework))} tokens`]
      : []),
    ...(context.length > 0
      ? [`Peak context: ${exact(Math.max(...context.map(([, size]) => size)))} tokens`]
      : []),
    ...(unlisted > 0 ? [`${plural(unlisted, "event")} counted, but not listed`] : []),
    `Run: ${code(run.id)}`,
  ];
}

function spending(run: Run, prices: Prices): string[] {
  const row = (name: string, kind: string, time: string, { tokens, costUsd }: Spent): Row => [
    name,
    kind,
    time,
    ...Object.values(tokens).map(exact),
    money(costUsd),
  ];
  return table(2, [
    ["Step", "Kind", "Time", "Input", "Output", "Cache read", "Cache write", "Cost"],
    ...(run.mainThread.length > 0
      ? [row(MAIN_THREAD, "", "", spentOf({ usage: run.mainThread }, prices))]
      : []),
    ...treeOf(run).map(({ step, depth, end }) =>
      row(
        `${"· ".repeat(depth)}${code(step.name)}`,
        step.kind,
        duration(end - step.start),
        spentOf(step, prices),
      ),
    ),
    row("Total", "", duration(run.end - run.start), spentBy(run, prices)),
  ]);
}

function costliest(run: Run, { turns }: Details, prices: Prices): string[] {
  const rows = turns
    .map((turn) => ({ ...turn, spent: spentOf(turn, prices) }))
    .sort((a, b) => (b.spent.costUsd ?? 0) - (a.spent.costUsd ?? 0))
    .slice(0, 3)
    .map(({ at, step, tools, spent }) => [
      `+${duration(at - run.start)}`,
      code(run.steps[step]?.name ?? ""),
      tools.map(code).join(", "),
      rounded(tokensOf(spent)),
      money(spent.costUsd),
    ]);
  return rows.length > 0 ? table(3, [["At", "Step", "Called", "Tokens", "Cost"], ...rows]) : [];
}

function eventLine({ kind, at, step, mode, subject, text }: RunEvent, run: Run): string {
  const who = step === 0 ? "" : ` in ${code(run.steps[step]?.name ?? "")}`;
  const head = `- +${duration(at - run.start)} **${EVENT_LABELS[kind]}**${mode ? ` by ${code(mode)}` : ""}${who}`;
  return [head, ...[subject, text].flatMap((part) => (part ? code(part) : []))].join(": ");
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`## ${title}`, lines.join("\n")] : [];
}

function table(firstNumber: number, rows: readonly Row[]): string[] {
  const [head = [], ...body] = aligned(
    rows.map((row) => row.map((cell) => cell.replaceAll("|", "\\|"))),
    firstNumber,
  );
  const rule = head.map(({ length }, column) => "-".repeat(length - 1) + (column < firstNumber ? "-" : ":"));
  return [head, rule, ...body].map((cells) => `| ${cells.join(" | ")} |`);
}

/** Users' text goes in a code span, where no link, image or tag is rendered. */
function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const [fence, gap] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${fence}${gap}${oneLine(text) || " "}${gap}${fence}`;
}
