import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { decodeText } from "@nerviz/basics";
import type { RunResult } from "@nerviz/core";
import type { Launch } from "@nerviz/core/engine";
import spawn from "cross-spawn";
import { endTree } from "./end-tree.js";

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** How long to wait for output that a process which outlived the program still holds open. */
const DRAIN_MS = 250;
const ENDING_SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

export function runProgram(
  [program = "", ...args]: readonly string[],
  launch: Launch,
  watch?: (pid: number, isRunning: boolean) => void,
): Promise<RunResult> {
  const child = spawn(program, args, {
    cwd: resolve(launch.root, launch.cwd ?? "."),
    env: { ...process.env, ...launch.env },
    // Its own process group, so that its children can be ended with it.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const { pid } = child;
  if (pid) watch?.(pid, true);
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  // A program need not read its input.
  child.stdin?.on("error", () => {}).end(launch.input);

  return new Promise((done) => {
    const timers: NodeJS.Timeout[] = [];
    const finish = (status: RunResult["status"], startError = ""): void => {
      for (const timer of timers) clearTimeout(timer);
      for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
      launch.running.delete(end);
      if (pid) watch?.(pid, false);
      done({
        status,
        exitCode: child.exitCode ?? undefined,
        stdout: stdout(),
        stderr: startError || stderr(),
      });
    };
    const end = (): void => {
      if (pid) endTree(pid);
      finish("timeout");
    };
    // The host ends a hook that the user interrupts, and a detached group would outlive it.
    const passOn = (signal: NodeJS.Signals): void => {
      end();
      process.kill(process.pid, signal);
    };
    const exited = (): void => finish(child.exitCode === 0 ? "ok" : "failed");

    launch.running.add(end);
    for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
    if (launch.timeoutSeconds) timers.push(setTimeout(end, launch.timeoutSeconds * 1000));
    child.on("error", (error) => finish("missing", error.message));
    child.on("exit", () => timers.push(setTimeout(exited, DRAIN_MS).unref()));
    child.on("close", exited);
  });
}

function collect(stream: Readable | null): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size - (chunks[0]?.length ?? 0) > MAX_OUTPUT_BYTES) size -= chunks.shift()?.length ?? 0;
  });
  return () => decodeText(Buffer.concat(chunks).subarray(-MAX_OUTPUT_BYTES));
}
