import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { CLOCK_TICK_MS, namesIn, readText } from "@nerviz/basics";
import type { ProjectContext, RunResult } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import { casesInTap, type TestCase } from "@nerviz/toolchains";
import { excerptOf } from "./excerpt.js";
import { type Failure, failureOf, failuresInOutput, idOf } from "./failures.js";
import type { Job } from "./jobs.js";
import { whyNotStarted } from "./start-failure.js";

const LOGS_KEPT = 30;
const MAX_HUNG_OUTPUT = 100_000;

export interface Result {
  readonly title: string;
  /** `empty` is a runner that found no test. */
  readonly status: "passed" | "failed" | "empty" | "timeout" | "missing";
  /** The lines that matter, or why it did not start. */
  readonly detail?: string;
  /** The file with the whole output, absolute. */
  readonly log?: string;
  readonly failures: readonly Failure[];
  /** The ids of the tests, where the runner has left a report. */
  readonly tests?: { readonly passed: readonly string[]; readonly skipped: readonly string[] };
}

export async function runJob(job: Job, context: ProjectContext, seconds?: number): Promise<Result> {
  if (seconds !== undefined && seconds <= 0) return { title: job.title, status: "timeout", failures: [] };
  const start = context.now();
  const result = await runOnce(job, context, seconds);
  if (result.status !== "empty" || !job.fallback) return result;
  return runJob(job.fallback, context, seconds && seconds - (context.now() - start) / 1000);
}

async function runOnce(
  job: Job,
  context: ProjectContext,
  timeoutSeconds: number | undefined,
): Promise<Result> {
  const { title, cwd, env, root } = job;
  const roots = [root, context.root];
  const reporter = job.suite?.reporter;
  const file = join(context.workFolder(), `${context.now()}-${process.pid}.report`);
  const start = Date.now() - CLOCK_TICK_MS;
  const ran = await context.run([...job.argv, ...(reporter?.argsFor?.(file) ?? [])], {
    cwd,
    env,
    timeoutSeconds,
  });
  const report = readText(file);
  rmSync(file, { force: true });

  const absent = whyNotStarted(job, ran);
  if (absent) return { title, status: "missing", detail: maskSecrets(absent), failures: [] };
  const streams = [reporter?.forPeople?.(ran.stdout) ?? ran.stdout, ran.stderr].filter(Boolean);
  const shown = (texts: readonly string[]): string =>
    context.watched(() => maskSecrets(stripVTControlCharacters(texts.join("\n"))));
  if (ran.status === "timeout")
    return { title, status: "timeout", failures: [], log: saveLog(shown(streams.map(lastLinesOf)), context) };

  const cases = context.watched(() =>
    reporter ? reporter.read({ ...ran, report, start }) : casesInTap(ran.stdout),
  );
  if (cases?.length === 0 && (ran.status === "ok" || saysNoTests(ran)))
    return { title, status: "empty", failures: [] };
  const having = (status: string): TestCase[] => cases?.filter((each) => each.status === status) ?? [];
  const idsOf = (status: string): string[] => having(status).map((each) => idOf(each, roots));
  const tests = cases && { passed: idsOf("passed"), skipped: idsOf("skipped") };
  // A known runner's report outranks the exit code, which a script can throw away.
  if (ran.status === "ok" && !(reporter && having("failed").length > 0))
    return { title, status: "passed", failures: [], tests };

  const output = shown(streams);
  const silence = `It printed nothing, and ended with ${ran.exitCode === undefined ? "a signal" : `exit code ${ran.exitCode}`}.`;
  const log = saveLog(output, context);
  return context.watched(() => {
    const reported = having("failed").map((each) => failureOf(each, roots));
    const failures = reported.length > 0 ? reported : failuresInOutput(output, roots);
    return { title, status: "failed", log, detail: excerptOf(output) || silence, failures, tests };
  });
}

/** As against a runner that broke before its first test. */
function saysNoTests({ stdout, stderr }: RunResult): boolean {
  return /no tests? (files )?(found|ran)|matched no packages|\b0 test files/i.test(`${stdout}\n${stderr}`);
}

/** After a timeout there is no time to mask a flood, and the end shows where it hung. */
function lastLinesOf(text: string): string {
  return text.length > MAX_HUNG_OUTPUT ? text.slice(-MAX_HUNG_OUTPUT).replace(/^.*/, "…") : text;
}

function saveLog(output: string, context: ProjectContext): string {
  const folder = context.workFolder();
  const logs = namesIn(folder).filter((name) => name.endsWith(".log"));
  for (const name of logs.slice(0, -LOGS_KEPT)) rmSync(join(folder, name), { force: true });
  const log = join(folder, `${Date.now()}-${process.pid}.log`);
  writeFileSync(log, output);
  return log;
}
