import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  // Not the library's own decoder, which sets up eight of these and its tables at each start of a hook.
  return new TextDecoder(getBOMEncoding(bytes) ?? undefined).decode(bytes);
}

export function isBinary(text: string): boolean {
  return text.includes("\0");
}

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** Gives the line that holds an offset, from 1. Offsets in rising order cost one pass together. */
export function lineFinder(text: string): (offset: number) => number {
  let [line, start] = [1, 0];
  return (offset) => {
    if (offset < start) [line, start] = [1, 0];
    for (let end = text.indexOf("\n", start); end >= 0 && end < offset; end = text.indexOf("\n", start))
      [line, start] = [line + 1, end + 1];
    return line;
  };
}

/** A short name for a long text. FNV-1a, because loading node:crypto would add a fifth to a hook's time. */
export function digestOf(text: string): string {
  let [low, high] = [0x811c9dc5, 0x01000193];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (low >>> 13), 0x01000193);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
