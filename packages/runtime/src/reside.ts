// A thread of the resident. It takes one event at a time, as a process would, and keeps the engine warm between them.
import { parentPort } from "node:worker_threads";
import type { Engine } from "@nerviz/core/engine";
import { answerOrOff, containModes } from "./contain.js";
import { type Linked, modeLoader } from "./hook/link.js";
import { stampOf } from "./hook/manifest.js";
import { CACHE_FOLDER, type Job, MANIFEST_FILE, type ThreadMessage } from "./hook/protocol.js";
import { liveEngine, type Rules } from "./live.js";

/** What a mode may leave behind, and would run on. A child's pipes are not among them: they close by themselves. */
const LEFTOVER = /^(Timeout|TCP|UDP|FSEvent|StatWatcher)/;

interface Warm extends Pick<Rules, "root" | "plan"> {
  readonly require: NodeJS.Require;
  readonly bundle: Linked;
  isCurrent(): boolean;
}

export function reside({ root, plan, require, bundle, isCurrent }: Warm): void {
  const tell = (message: ThreadMessage): void => parentPort?.postMessage(message);
  // A build may change the rules with no change to a file that the last one had read.
  const built = (): string =>
    stampOf(process.argv[1] ?? "") + stampOf(`${root}/${CACHE_FOLDER}/${MANIFEST_FILE}`);
  const builtAtStart = built();
  const strayErrors = containModes(require);
  // The resident ends these programs if it has to end this thread.
  const run: Engine["run"] = async (argv, launch) =>
    (await import("./process/run.js")).runProgram(argv, launch, (pid, isRunning) =>
      tell({ kind: "program", pid, isRunning }),
    );

  parentPort?.on("message", async ({ input, args, arrivedAt, isFresh }: Job) => {
    if (!isFresh && !(isCurrent() && built() === builtAtStart)) return tell({ kind: "stale" });
    const loadMode = modeLoader(bundle.afresh(), plan);
    const engine = liveEngine({ root, plan, loadMode, run, strayErrors, startedAt: arrivedAt });
    const { exitCode, stdout, stderr } = await answerOrOff(input, engine, args);
    const isSpent =
      strayErrors.length > 0 || process.getActiveResourcesInfo().some((name) => LEFTOVER.test(name));
    tell({ kind: "reply", reply: { exitCode, stdout, stderr }, isSpent });
  });
  tell({ kind: "ready" });
}
