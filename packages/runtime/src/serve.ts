import { messageOf } from "@nerviz/basics";
import { replyWhenOff } from "@nerviz/hosts/fallback";
import { answer, liveEngine, type Rules } from "./live.js";
import { writeReply } from "./process/stdio.js";

interface HookProcess extends Rules {
  readonly input: string;
  readonly require: NodeJS.Require;
  /** Runs once the reply is out. */
  beforeExit(codePaths: readonly string[]): void;
}

/** Answers one event as a process: the reply is all that the host gets, whatever the modes do. */
export async function serve({ input, require, beforeExit, ...rules }: HookProcess): Promise<never> {
  const startedAt = Date.now() - process.uptime() * 1000;
  const args = process.argv.slice(2);
  const exit = process.exit;
  const strayErrors: unknown[] = [];
  process.on("uncaughtException", (error) => strayErrors.push(error));
  process.on("unhandledRejection", (error) => strayErrors.push(error));
  process.exit = () => {
    throw new Error("it called process.exit()");
  };
  muteStreams(require);

  let reply: Awaited<ReturnType<typeof answer>>;
  try {
    reply = await answer(input, liveEngine({ ...rules, startedAt, strayErrors }), args);
  } catch (error) {
    reply = replyWhenOff(
      input,
      `It failed on this event, which is a bug in Nerviz: ${messageOf(error)}`,
      args,
    );
  }
  writeReply(reply);
  beforeExit(reply.codePaths ?? []);
  // A timer or a socket that a mode left open must not keep the host waiting.
  return exit.call(process, reply.exitCode);
}

/** One stray line on stdout makes the client ignore a verdict. `console` finds its streams here too. */
function muteStreams(require: NodeJS.Require): void {
  let sink: NodeJS.WritableStream | undefined;
  const get = (): NodeJS.WritableStream => {
    const { Writable } = require("node:stream") as typeof import("node:stream");
    sink ??= new Writable({ write: (_chunk, _encoding, done) => done() });
    return sink;
  };
  Object.defineProperties(process, { stdout: { get }, stderr: { get } });
}
