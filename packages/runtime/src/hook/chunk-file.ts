// A chunk's source and its V8 code cache share one file: V8 would accept the cache for any other source of
// the same length, and run the old code. A damaged cache crashes Node, so the file holds each part twice.
// Comparing the copies is native and nearly free, where a checksum would mean loading node:crypto.
import { closeSync, openSync, readSync } from "node:fs";

export interface Chunk {
  readonly source: string;
  readonly codeCache?: Buffer;
  /** The Node that made the code cache. */
  readonly runtime?: string;
  /** The code paths whose functions the code cache has compiled. */
  readonly warmedBy: readonly string[];
}

/** The first part holds the sizes of the others, and the text's encoding. */
const HEAD_BYTES = 32;

export function encodeChunk({ source, codeCache = Buffer.alloc(0), ...header }: Chunk): Buffer {
  const whole = `${JSON.stringify(header)}\n${source}`;
  const text = Buffer.from(whole);
  // Code is nearly always ASCII, which decodes in a third of the time.
  const encoding = text.length === whole.length ? "latin1" : "utf8";
  const head = Buffer.from(`${text.length} ${codeCache.length} ${encoding}`.padEnd(HEAD_BYTES));
  return Buffer.concat([head, head, text, text, codeCache, codeCache]);
}

/** Nothing for a file that is missing or damaged. Its code cache is good until the next chunk is read. */
export function readChunk(file: string): Chunk | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const [textSize, cacheSize, encoding] = readPart(descriptor, HEAD_BYTES).toString().split(" ");
    const text = readPart(descriptor, Number(textSize)).toString(encoding as BufferEncoding);
    const codeCache = readPart(descriptor, Number(cacheSize));
    const end = text.indexOf("\n");
    const { runtime, warmedBy } = JSON.parse(text.slice(0, end));
    return { source: text.slice(end + 1), codeCache: runtime && codeCache, runtime, warmedBy };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Fresh memory costs more than the read itself, so all parts go through the same, and their copies through less. */
let shared = Buffer.allocUnsafeSlow(1 << 20);
const block = Buffer.allocUnsafeSlow(1 << 16);

function readPart(descriptor: number, size: number): Buffer {
  if (shared.length < size) shared = Buffer.allocUnsafeSlow(size);
  let isWhole = readSync(descriptor, shared, 0, size, null) === size;
  for (let start = 0; isWhole && start < size; start += block.length) {
    const length = Math.min(block.length, size - start);
    const read = readSync(descriptor, block, 0, length, null);
    isWhole = block.subarray(0, read).equals(shared.subarray(start, start + length));
  }
  if (!isWhole) throw new Error("damaged");
  return shared.subarray(0, size);
}
