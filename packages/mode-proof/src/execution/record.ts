import { isFile } from "@nerviz/basics";
import type { Finished, ShellEvent } from "@nerviz/core";
import type { ProofContext } from "../options.js";
import { runsIn } from "../runners/runs.js";
import type { Target } from "../runners/target.js";

export const RUNS = "runs";

/** It holds paths and never the command, whose arguments may be secret. */
export interface RecordedRun {
  readonly runner: string;
  /** When its call had ended. */
  readonly at: number;
  readonly failed: boolean;
  readonly targets: readonly Target[];
  /** The files that the same line went on to write. */
  readonly rewritten: readonly string[];
  /** By file, for those that it names: the content that ran. */
  readonly digests: Readonly<Record<string, string>>;
}

export async function recordRuns(shell: ShellEvent & Finished, context: ProofContext): Promise<void> {
  for (const { runner, step, targets } of await runsIn(shell, context)) {
    if (targets.length === 0) continue;
    const rewritten = shell.writes.flatMap((write) => ((write.step ?? 0) > step ? write.absolutePath : []));
    const files = targets.filter(
      ({ path, builtAt }) => builtAt === undefined && !rewritten.includes(path) && isFile(path),
    );
    const digests = await Promise.all(
      files.map(async ({ path }) => [path, (await import("./comments.js")).contentDigest(path)]),
    );
    // Rounded up, as the end of an author's call is.
    const at = Date.now() + 1;
    const run: RecordedRun = {
      runner,
      at,
      failed: shell.failed,
      targets,
      rewritten,
      digests: Object.fromEntries(digests),
    };
    context.store.append(RUNS, run);
  }
}
