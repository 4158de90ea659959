import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import type { Case } from "./case.js";
import { type Figures, measure } from "./measure.js";

const rounds = Number(process.env.ROUNDS ?? 60);
const named = process.argv.slice(2);
const topics = named.length > 0 ? named : readdirSync("bench/cases").map((name) => name.replace(/\.ts$/, ""));
const folder = realpathSync(mkdtempSync(join(tmpdir(), "nerviz-bench-")));
try {
  writeFileSync(join(folder, "empty.cjs"), "");
  const empty: Case = { name: "Empty Node process", subject: { args: ["empty.cjs"], cwd: folder } };
  const cases = [empty];
  for (const topic of topics) cases.push(...(await (await import(`./cases/${topic}.js`)).casesIn(folder)));
  const figures = measure(
    empty.subject,
    cases.slice(1).map(({ subject }) => subject),
    rounds,
  );
  const figuresOf = ({ subject }: Case): Figures => figures.get(subject) as Figures;

  console.log(
    `Node ${process.version}, ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}, ${rounds} rounds\n`,
  );
  console.log(
    "| Process | Median ms | Median ratio | p95 ratio | Peak MB | Limit |\n|---|--:|--:|--:|--:|--:|",
  );
  const base = figuresOf(empty);
  for (const each of cases) {
    const { milliseconds, median, p95, megabytes } = figuresOf(each);
    const { limit, against, beyond, maxMs, maxMb, maxExtraMb } = each;
    const share = against ? median / figuresOf(against.other).median : 0;
    const extra = beyond ? (median - 1) / figuresOf(beyond.other).median : 0;
    const checks = [
      [median, limit, ""],
      [share, against?.limit, ` of "${against?.other.name}" (is ${share.toFixed(2)})`],
      [extra, beyond?.limit, ` of "${beyond?.other.name}" more (is ${extra.toFixed(2)})`],
      [milliseconds, maxMs, " ms"],
      [megabytes, maxMb, " MB"],
      [megabytes - base.megabytes, maxExtraMb, " MB more"],
    ] as const;
    const limits = checks.flatMap(([value, most, unit]) => {
      if (most === undefined) return [];
      if (value > most) process.exitCode = 1;
      return `${most}${unit}${value > most ? " (missed)" : ""}`;
    });
    const ratios = [median, p95].map((ratio) => ratio.toFixed(2));
    console.log(
      `| ${[each.name, milliseconds.toFixed(1), ...ratios, Number.isNaN(megabytes) ? "" : megabytes.toFixed(0), limits.join("; ")].join(" | ")} |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
