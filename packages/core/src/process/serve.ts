import { messageOf } from "@nerviz/basics";
import { replyWhenOff } from "../claude-code/off.js";
import { handle } from "../handle.js";
import { currentPlatform } from "../paths/platform.js";
import type { Runtime } from "../plan.js";
import { type Reply, writeReply } from "./stdio.js";

interface HookProcess extends Omit<Runtime, "platform"> {
  readonly input: string;
  readonly require: NodeJS.Require;
  /** Runs once the reply is out. */
  beforeExit(reply: Reply): void;
}

/** Answers one event as a process: the reply is all that the host gets, whatever the modes do. */
export async function serve({ input, require, beforeExit, ...runtime }: HookProcess): Promise<never> {
  const startedAt = Date.now() - process.uptime() * 1000;
  const exit = process.exit;
  const strayErrors: unknown[] = [];
  process.on("uncaughtException", (error) => strayErrors.push(error));
  process.on("unhandledRejection", (error) => strayErrors.push(error));
  process.exit = () => {
    throw new Error("it called process.exit()");
  };
  muteStreams(require);

  let reply: Reply;
  try {
    reply = await handle(input, { ...runtime, platform: currentPlatform(), startedAt, strayErrors });
  } catch (error) {
    reply = replyWhenOff(input, `It failed on this event, which is a bug in Nerviz: ${messageOf(error)}`);
  }
  writeReply(reply);
  beforeExit(reply);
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
