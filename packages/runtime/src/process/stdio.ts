// File descriptors only: touching process.stdin or process.stdout loads Node's streams, a tenth of a call.
import { readSync, writeSync } from "node:fs";
import { codeOf, pause } from "@nerviz/basics";
import type { Reply } from "@nerviz/core/engine";

export const MAX_INPUT_MB = 64;
/** Ends what is kept of an input past the limit. No JSON holds this sign. */
export const CUT_SHORT = "\0";
const HEAD_BYTES = 65536;

export function readInput(): string {
  let bytes = Buffer.allocUnsafeSlow(HEAD_BYTES);
  for (let size = 0; size < MAX_INPUT_MB << 20; ) {
    if (size === bytes.length) bytes = Buffer.concat([bytes], size * 2);
    const more = whenReady(() => readSync(0, bytes, size, bytes.length - size, null));
    if (more === 0) return bytes.toString("utf8", 0, size);
    size += more;
  }
  // The host may take a closed pipe for a crash.
  while (whenReady(() => readSync(0, bytes, HEAD_BYTES, HEAD_BYTES, null)) > 0);
  return bytes.toString("utf8", 0, HEAD_BYTES) + CUT_SHORT;
}

/** The same for an input that came by another way. */
export function withinLimit(input: string): string {
  return input.length < MAX_INPUT_MB << 20 ? input : input.slice(0, HEAD_BYTES) + CUT_SHORT;
}

export function writeReply({ exitCode, stdout, stderr }: Reply): void {
  process.exitCode = exitCode;
  for (const [index, text] of [stdout, stderr].entries()) {
    const bytes = Buffer.from(text);
    let sent = 0;
    while (sent < bytes.length) {
      // A reader that has gone takes no more.
      sent += whenReady(() => writeSync(index + 1, bytes, sent)) || bytes.length;
    }
  }
}

/** A pipe may be non-blocking, and on Windows its end is an error. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}
