import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { quantile, shuffled } from "./statistics.js";

const WARM_UP_ROUNDS = 3;
const MEMORY_PROBE = fileURLToPath(new URL("memory-probe.cjs", import.meta.url));
// Not the caller's environment: NODE_EXTRA_CA_CERTS alone triples Node's start, and would flatter every ratio.
const KEPT_VARIABLES = ["PATH", "SystemRoot"];

/** In an input, it stands for the number of the round: the client gives each call an id of its own. */
export const ROUND = "<round>";

/** One whole process. */
export interface Subject {
  /** Left out, Node. */
  readonly program?: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly input?: string;
  /** A hook that failed early would look fast, so every run is checked. */
  readonly exitCode?: number;
  readonly prints?: boolean;
  /** Runs before each process, off the clock. */
  readonly prepare?: (round: string) => void;
  /** For a process that takes seconds. */
  readonly maxRounds?: number;
}

export interface Figures {
  /** The median. */
  readonly milliseconds: number;
  /** As multiples of the baseline. */
  readonly median: number;
  readonly p95: number;
  /** The most that it held at once. */
  readonly megabytes: number;
}

interface Sample {
  readonly milliseconds: number;
  /** The mean of the baseline's runs just before and after. */
  readonly baseline: number;
}

/**
 * Each round runs every subject once, in another order, with the baseline between any two. A shared machine's speed
 * drifts by a third within seconds, so a run is compared with its neighbours alone.
 */
export function measure(
  baseline: Subject,
  subjects: readonly Subject[],
  rounds: number,
): Map<Subject, Figures> {
  const samples = new Map([baseline, ...subjects].map((subject) => [subject, [] as Sample[]]));
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    let before = run(baseline, "").milliseconds;
    for (const subject of shuffled([baseline, ...subjects])) {
      if (round >= WARM_UP_ROUNDS + (subject.maxRounds ?? rounds)) continue;
      const { milliseconds } = run(subject, String(round));
      const after = run(baseline, "").milliseconds;
      if (round >= WARM_UP_ROUNDS)
        samples.get(subject)?.push({ milliseconds, baseline: (before + after) / 2 });
      before = after;
    }
  }
  return new Map([...samples].map(([subject, all]) => [subject, figuresOf(subject, all)]));
}

function figuresOf(subject: Subject, samples: readonly Sample[]): Figures {
  const times = samples.map(({ milliseconds }) => milliseconds);
  const ratios = samples.map(({ milliseconds, baseline }) => milliseconds / baseline);
  return {
    milliseconds: quantile(times, 0.5),
    median: quantile(ratios, 0.5),
    p95: quantile(ratios, 0.95),
    megabytes: megabytesOf(subject),
  };
}

/** In a run of its own, since the probe takes time. */
function megabytesOf(subject: Subject): number {
  if (subject.program) return Number.NaN;
  const { probed } = run({ ...subject, args: ["--require", MEMORY_PROBE, ...subject.args] }, "memory");
  if (!probed) throw new Error(`${subject.args.join(" ")} ended without telling its memory.`);
  return Number(probed) / 1024;
}

function run(subject: Subject, round: string): { milliseconds: number; probed: string | undefined } {
  const { args, cwd, exitCode = 0, prints = false } = subject;
  const input = subject.input?.replaceAll(ROUND, round) ?? "";
  subject.prepare?.(round);
  const home = dirname(cwd);
  const env = {
    ...Object.fromEntries(KEPT_VARIABLES.map((name) => [name, process.env[name]])),
    CLAUDE_PROJECT_DIR: cwd,
    HOME: home,
    USERPROFILE: home,
  };
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(subject.program ?? process.execPath, args, {
    cwd,
    env,
    input,
    encoding: "utf8",
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const milliseconds = performance.now() - start;
  if (status !== exitCode || (stdout !== "") !== prints) {
    throw new Error(`${args.join(" ")} ended with ${status} for ${input.slice(0, 200)}\n${stdout}${stderr}`);
  }
  return { milliseconds, probed: output[3] ?? undefined };
}
