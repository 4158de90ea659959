// Loaded only by the call that runs a program: node:child_process alone adds a fifth to a hook's time.
import { type ChildProcess, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { decodeText } from "@nerviz/basics";
import spawn from "cross-spawn";
import type { RunOptions, RunResult } from "../contract/context.js";

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** How long to wait for output that a process which outlived the program still holds open. */
const DRAIN_MS = 250;
const ENDING_SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

interface Launch extends RunOptions {
  readonly root: string;
  /** Holds a way to end the program for as long as it runs. */
  readonly running: Set<() => void>;
}

export function runProgram([program = "", ...args]: readonly string[], launch: Launch): Promise<RunResult> {
  const child = spawn(program, args, {
    cwd: resolve(launch.root, launch.cwd ?? "."),
    env: { ...process.env, ...launch.env },
    // Its own process group, so that its children can be ended with it.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  // A program need not read its input.
  child.stdin?.on("error", () => {}).end(launch.input);

  return new Promise((done) => {
    const timers: NodeJS.Timeout[] = [];
    const finish = (status: RunResult["status"], startError = ""): void => {
      for (const timer of timers) clearTimeout(timer);
      for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
      launch.running.delete(end);
      done({
        status,
        exitCode: child.exitCode ?? undefined,
        stdout: stdout(),
        stderr: startError || stderr(),
      });
    };
    const end = (): void => {
      endTree(child);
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
  return () => {
    const bytes = Buffer.concat(chunks).subarray(-MAX_OUTPUT_BYTES);
    // No UTF-8 starts like this. It may be UTF-16, as when git prints a file that was saved so.
    return (bytes[0] ?? 0) >= 0xfe ? decodeText(bytes) : bytes.toString("utf8");
  };
}

function endTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    else process.kill(-pid, "SIGKILL");
  } catch {
    // It ended by itself in the meantime.
  }
}
