/** Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark. The mark is dropped. */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.length >= 2 && bytes.length % 2 === 0 ? bytes.readUInt16BE(0) : 0;
  if (mark === 0xfffe) return bytes.toString("utf16le", 2);
  if (mark === 0xfeff) return Buffer.from(bytes).swap16().toString("utf16le", 2);
  return withoutBom(bytes.toString("utf8"));
}

export function withoutBom(text: string): string {
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** Not node:util's, whose import alone costs a hook a millisecond. */
export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what it removes
  return text.replace(/\u001b(\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(\u0007|\u001b\\)|\([A-Z])/g, "");
}

/** The line that holds an offset, from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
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
