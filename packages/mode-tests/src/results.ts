// A result holds for as long as what it rests on is the same.
import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { matchesGlobs, type ProjectContext } from "@nerviz/core";
import { isInert, type Job } from "./jobs.js";
import type { TestsContext } from "./options.js";
import type { Result } from "./run.js";
import { type Snapshot, stampOf } from "./snapshot.js";

const VERSION = 2;
/** Of each suite. */
const RESULTS_KEPT = 3;
const RUN_BY_HAND = "run-by-hand";
/** Files that git ignores, and whose change is often the very fix. */
const SURROUNDINGS = [
  ...["node_modules/.package-lock.json", "node_modules/.modules.yaml", "node_modules/.yarn-integrity"],
  ...[".env", ".env.local", ".env.test", ".venv/bin"],
];

/** The results of one session in one working tree. */
export class Results {
  constructor(
    private readonly root: string,
    private readonly context: TestsContext,
  ) {}

  find(job: Job, snapshot: Snapshot): Result | undefined {
    const keys = [true, false].map((isPass) => this.keyOf(job, snapshot, isPass));
    return this.saved(job).find(
      ([key, { log }]) => keys.includes(key) && (log === undefined || existsSync(log)),
    )?.[1];
  }

  save(job: Job, snapshot: Snapshot, result: Result): void {
    const latest = [this.keyOf(job, snapshot, result.status === "passed"), result];
    this.context.store.set(
      `results-${VERSION}-${job.id}`,
      [latest, ...this.saved(job)].slice(0, RESULTS_KEPT),
    );
  }

  private saved(job: Job): [key: string, Result][] {
    return this.context.store.get(`results-${VERSION}-${job.id}`) ?? [];
  }

  /** A failure is forgotten at any change, since the fix may lie anywhere. A pass outlives a change of prose. */
  private keyOf({ argv, cwd, rule }: Job, snapshot: Snapshot, isPass: boolean): string {
    const counts = (path: string): boolean =>
      !isPass || !isInert(path) || matchesGlobs(path, rule?.files ?? []);
    const files = [...snapshot].filter(([path]) => counts(path)).map(([path, id]) => `${path}\0${id}`);
    const around = [this.root, cwd].flatMap((folder) => SURROUNDINGS.map((name) => join(folder, name)));
    const stamps = [join(this.context.workFolder(), RUN_BY_HAND), ...around].map(stampOf);
    const basis = JSON.stringify([isPass, argv, cwd, stamps, files.sort()]);
    return createHash("sha256").update(basis).digest("hex");
  }
}

/** In every session. */
export function forgetResults(context: ProjectContext): void {
  writeFileSync(join(context.workFolder(), RUN_BY_HAND), "");
}
