import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "./errors.js";
import { among } from "./lists.js";

/** A reader, or a process that starts after a kill, sees the old content or the new, never a part. */
export function writeAtomically(file: string, content: string | Buffer, mode?: number): void {
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content, { mode });
    renamePatiently(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Windows refuses while a reader or a virus scanner has the file open. */
function renamePatiently(from: string, to: string, waits: readonly number[] = [10, 50, 250]): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const [wait, ...later] = waits;
    if (wait === undefined || !among("EPERM EBUSY", codeOf(error))) throw error;
    pause(wait);
    renamePatiently(from, to, later);
  }
}

/** A symlink stays a symlink, and a private file stays private. */
export function writeInPlace(file: string, content: string): void {
  if (existsSync(file)) writeAtomically(realpathSync(file), content, statSync(file).mode);
  else writeAtomically(file, content);
}

/** Sleeps without leaving the current task. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
