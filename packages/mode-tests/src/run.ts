import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ProjectContext, RunResult } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";
import { excerptOf } from "./excerpt.js";
import type { Job } from "./jobs.js";

const LOGS_KEPT = 30;
const MAX_HUNG_OUTPUT = 100_000;
/** How a shell, Python and the JVM's wrappers say that the runner itself is absent. */
const NO_RUNNER =
  /^(\S*sh: (line )?(\d+: )?[\w.-]+: (command )?not found|'[\w.-]+' is not recognized as an internal.*|.+: No module named pytest|.*JAVA_HOME (is not|environment variable is not).*)\r?$/m;
/** More than this, and tests have run. */
const MAX_START_FAILURE = 1500;

export interface Result {
  readonly status: "passed" | "failed" | "timeout" | "missing";
  /** The lines that matter, or why it did not start. */
  readonly detail?: string;
  /** The file with the whole output, absolute. */
  readonly log?: string;
}

export async function runJob(job: Job, context: ProjectContext, timeoutSeconds?: number): Promise<Result> {
  const { argv, cwd, env, suite } = job;
  const ran = await context.run(argv, { cwd, env, timeoutSeconds });
  const isEmpty = ran.exitCode !== undefined && ran.exitCode === suite?.emptyExitCode;
  if (ran.status === "ok" || isEmpty) return { status: "passed" };
  const absent = whyNotStarted(job, ran);
  if (absent) return { status: "missing", detail: maskSecrets(absent) };
  const streams = [ran.stdout, ran.stderr].filter(Boolean);
  const whole = (ran.status === "timeout" ? streams.map(lastLinesOf) : streams).join("\n");
  const output = context.watched(() => maskSecrets(stripVTControlCharacters(whole)));
  const log = saveLog(output, context.workFolder());
  if (ran.status === "timeout") return { status: "timeout", log };
  const silence = `It printed nothing, and ended with ${ran.exitCode === undefined ? "a signal" : `exit code ${ran.exitCode}`}.`;
  return { status: "failed", log, detail: context.watched(() => excerptOf(output)) || silence };
}

function whyNotStarted({ argv, cwd, suite }: Job, { status, stdout, stderr }: RunResult): string | undefined {
  if (status === "missing") return existsSync(cwd) ? `${argv[0]} was not found` : `${cwd} does not exist`;
  const isEarly = suite && status === "failed" && stdout.length + stderr.length < MAX_START_FAILURE;
  return isEarly ? NO_RUNNER.exec(stderr)?.[1] : undefined;
}

/** After a timeout there is no time to mask a flood, and the end shows where it hung. */
function lastLinesOf(text: string): string {
  return text.length > MAX_HUNG_OUTPUT ? text.slice(-MAX_HUNG_OUTPUT).replace(/^.*/, "…") : text;
}

function saveLog(output: string, folder: string): string {
  const logs = readdirSync(folder).filter((name) => name.endsWith(".log"));
  for (const name of logs.sort().slice(0, -LOGS_KEPT)) rmSync(join(folder, name), { force: true });
  const log = join(folder, `${Date.now()}-${process.pid}.log`);
  writeFileSync(log, output);
  return log;
}
