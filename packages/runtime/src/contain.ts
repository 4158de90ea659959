// A mode is anyone's code. Whatever it does, the reply is all that the host gets.
import { messageOf } from "@nerviz/basics";
import type { Engine } from "@nerviz/core/engine";
import { replyWhenOff } from "@nerviz/hosts/fallback";
import { type Answer, answer } from "./live.js";

/** Gives the list that collects what modes throw outside their hooks. */
export function containModes(require: NodeJS.Require): unknown[] {
  const strayErrors: unknown[] = [];
  process.on("uncaughtException", (error) => strayErrors.push(error));
  process.on("unhandledRejection", (error) => strayErrors.push(error));
  process.exit = () => {
    throw new Error("it called process.exit()");
  };
  // One stray line on stdout makes the client ignore a verdict. `console` finds its streams here too.
  let sink: NodeJS.WritableStream | undefined;
  const get = (): NodeJS.WritableStream => {
    const { Writable } = require("node:stream") as typeof import("node:stream");
    sink ??= new Writable({ write: (_chunk, _encoding, done) => done() });
    return sink;
  };
  Object.defineProperties(process, { stdout: { get }, stderr: { get } });
  return strayErrors;
}

export function answerOrOff(input: string, engine: Engine, args: readonly string[]): Promise<Answer> {
  return answer(input, engine, args).catch((error) =>
    replyWhenOff(input, `It failed on this event, which is a bug in Nerviz: ${messageOf(error)}`, args),
  );
}
