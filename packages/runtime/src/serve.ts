import { answerOrOff, containModes } from "./contain.js";
import { liveEngine, type Rules } from "./live.js";
import { writeReply } from "./process/stdio.js";

interface HookProcess extends Rules {
  readonly input: string;
  readonly require: NodeJS.Require;
  /** Runs once the reply is out. */
  beforeExit(codePaths: readonly string[]): void;
}

/** Answers one event as a process. */
export async function serve({ input, require, beforeExit, ...given }: HookProcess): Promise<never> {
  const startedAt = Date.now() - process.uptime() * 1000;
  const rules = given.plan.isPersonal ? (await import("./personal.js")).inProject(given, input) : given;
  const exit = process.exit;
  const strayErrors = containModes(require);
  const reply = await answerOrOff(
    input,
    liveEngine({ ...rules, startedAt, strayErrors }),
    process.argv.slice(2),
  );
  writeReply(reply);
  beforeExit(reply.codePaths ?? []);
  // A timer or a socket that a mode left open must not keep the host waiting.
  return exit.call(process, reply.exitCode);
}
