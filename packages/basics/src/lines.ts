import { closeSync, openSync, readSync } from "node:fs";
import { statsOf } from "./files.js";

const NEWLINE = 0x0a;
const FIRST_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 16 * 1024 * 1024;

interface Line {
  /** Good until the next line is asked for. Empty for a line that is too long to hold. */
  readonly bytes: Buffer;
  readonly next: number;
  /** The last line may lack its newline, because it is still being written. */
  readonly isEnded: boolean;
}

/** 0 for what is missing or no regular file: reading a pipe would hang. */
export function byteSizeOf(file: string): number {
  const stats = statsOf(file);
  return stats?.isFile() ? stats.size : 0;
}

/** The lines of a file of any size, from a byte offset. */
export function* linesFrom(file: string, from: number): Generator<Line> {
  const size = byteSizeOf(file);
  if (size <= from) return;
  const descriptor = openSync(file, "r");
  try {
    let buffer = Buffer.allocUnsafe(Math.min(FIRST_BYTES, size - from + 1));
    let isSkipping = false;
    for (let position = from; ; ) {
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
      let start = 0;
      for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
        yield {
          bytes: bytes.subarray(isSkipping ? end : start, end),
          next: position + end + 1,
          isEnded: true,
        };
        isSkipping = false;
        start = end + 1;
      }
      if (bytes.length < buffer.length) {
        if (start < bytes.length && !isSkipping)
          yield { bytes: bytes.subarray(start), next: position + bytes.length, isEnded: false };
        return;
      }
      if (start > 0) position += start;
      else if (buffer.length < MAX_LINE_BYTES) buffer = Buffer.allocUnsafe(buffer.length * 4);
      else [isSkipping, position] = [true, position + bytes.length];
    }
  } finally {
    closeSync(descriptor);
  }
}
