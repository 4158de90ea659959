import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A reader, or a process that starts after a kill, sees the old content or the new, never a part. */
export function writeAtomically(file: string, content: string | Buffer, mode?: number): void {
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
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
