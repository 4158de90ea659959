// One resident over a long session with every mode on: the time of an allowed event, and its memory.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defaultSetup, fieldsOfPayload, ResidentClient } from "@nerviz/hosts/setup";
import { ALL_MODES, FILES, LOOKING } from "./all-modes.js";
import { ROUND } from "./measure.js";
import { Project } from "./project.js";
import { quantile } from "./statistics.js";

const EVENTS = Number(process.env.EVENTS ?? 50_000);
const EVENTS_A_TURN = 500;
const LIMITS = { median: 1, p99: 5, megabytes: 150, growth: 1.15 };

const folder = realpathSync(mkdtempSync(join(tmpdir(), "nerviz-bench-")));
const project = new Project(join(folder, "project"), { ...ALL_MODES, transport: "resident" }, FILES);
const resident = new ResidentClient(defaultSetup.residentCommand(project.root) ?? [], project.root);
const [bash, write] = [
  project.call("s", "Bash", { command: LOOKING }),
  project.write("s", "docs/use-cases/BACKLOG.md"),
];
const rows = Object.entries({
  "Before a Read": project.call("s", "Read", { file_path: join(project.root, "docs/patterns.md") }),
  "Before Bash that looks": bash,
  "After that Bash": project.after(bash),
  "Before a Write": write,
  "After that Write": project.after(write),
}).map(([name, { input = "" }]) => ({ name, input, times: [] as number[] }));
const megabytes: number[] = [];

try {
  for (let count = 0; count < EVENTS; count += rows.length) {
    if (count % EVENTS_A_TURN === 0) {
      project.send(project.event("s", "Stop", {}));
      project.send(
        project.event("s", "UserPromptSubmit", { prompt: "/design refunds", prompt_id: `${count}` }),
      );
      if (count > 0)
        megabytes.push(Number(execFileSync("ps", ["-o", "rss=", "-p", `${resident.pid}`])) / 1024);
    }
    for (const { name, input, times } of rows) {
      const fields = fieldsOfPayload(JSON.parse(input.replaceAll(ROUND, `${count}`)));
      const start = performance.now();
      const text = await resident.call(fields);
      times.push(performance.now() - start);
      if (text !== "") throw new Error(`${name} was not passed in silence: ${text}`);
    }
  }
} finally {
  await resident.close();
  rmSync(folder, { recursive: true, force: true });
}

const all = { name: "All", times: rows.flatMap(({ times }) => times) };
console.log("| Event, there and back | Median ms | p99 ms |\n|---|--:|--:|");
for (const { name, times } of [...rows, all])
  console.log(`| ${name} | ${quantile(times, 0.5).toFixed(2)} | ${quantile(times, 0.99).toFixed(2)} |`);
const quarters = [1, 2, 3, 4].map((part) =>
  Math.round(
    Math.max(...megabytes.slice(((part - 1) * megabytes.length) / 4, (part * megabytes.length) / 4)),
  ),
);
console.log(`\nPeak MB in each quarter of ${EVENTS} events: ${quarters.join(", ")}`);

const found: typeof LIMITS = {
  median: quantile(all.times, 0.5),
  p99: quantile(all.times, 0.99),
  megabytes: Math.max(...quarters),
  growth: (quarters[3] ?? 0) / (quarters[1] ?? 0),
};
for (const [name, limit] of Object.entries(LIMITS)) {
  if (found[name as keyof typeof LIMITS] <= limit) continue;
  console.log(`Missed: ${name} is over ${limit}.`);
  process.exitCode = 1;
}
