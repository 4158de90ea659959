import { Script } from "node:vm";
import { codeOf } from "@nerviz/basics";

const SLOT = "nerviz.task";
/** In turns of the microtask queue. */
const HEAD_START = 200;
let watched: Script | undefined;

/** A time limit that holds for a loop that never yields, as well as for a promise that never settles. */
export class Deadline {
  private readonly end: number;

  constructor(private readonly seconds: number) {
    this.end = Date.now() + seconds * 1000;
  }

  get millisecondsLeft(): number {
    return Math.max(1, Math.ceil(this.end - Date.now()));
  }

  /** No timer can stop synchronous code, but a script's timeout can, down to a regular expression. */
  run<Result>(task: () => Result, seconds: number = this.seconds): Result {
    watched ??= new Script(`globalThis[Symbol.for("${SLOT}")]()`);
    Reflect.set(globalThis, Symbol.for(SLOT), task);
    const timeout = Math.min(this.millisecondsLeft, Math.ceil(seconds * 1000));
    try {
      return watched.runInThisContext({ timeout, displayErrors: false });
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw seconds < this.seconds ? new Error(`a step of it ran for over ${seconds} s`) : this.expired();
    }
  }

  async wait<Result>(promise: PromiseLike<Result>): Promise<Result> {
    let isSettled = false;
    const result = Promise.resolve(promise);
    const settle = (): void => {
      isSettled = true;
    };
    result.then(settle, settle);
    // Most promises wait for nothing but other promises, and a process's first timer costs half a millisecond.
    for (let turn = 0; turn < HEAD_START && !isSettled; turn++) await undefined;
    if (isSettled) return result;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(this.expired()), this.millisecondsLeft);
      result.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  private expired(): Error {
    return new Error(`it took longer than its timeoutSeconds of ${this.seconds}`);
  }
}
