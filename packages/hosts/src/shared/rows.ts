// Every host's transcript is a file of JSON rows, in a format of its own in which no field is taken for granted.
import {
  byteSizeOf,
  decodeText,
  type Fields,
  linesFrom,
  objectsIn,
  parseFields,
  textOf,
} from "@nerviz/basics";
import type { AgentTranscript, EntryContent, Transcript, TranscriptEntry } from "@nerviz/core";

export type RowReader = (row: Fields) => EntryContent[];

/** From here on OpenAI and Google may charge more for a token, by tiers that differ for each model. */
const SHORT_CONTEXT = 200_000;

/** Only a row that holds one of `types` is parsed: most are bookkeeping, and searching is far cheaper. */
export function* entriesIn(
  file: string,
  from: number,
  types: readonly string[],
  read: RowReader,
): Generator<TranscriptEntry> {
  for (const { bytes, next, isEnded } of linesFrom(file, from)) {
    const row = types.some((type) => bytes.includes(`"${type}"`))
      ? parseFields(decodeText(bytes))
      : undefined;
    if (!row && !isEnded) return;
    const at = timeOf(row);
    const contents = row ? read(row) : [];
    if (contents.length === 0) yield { kind: "other", at, next };
    for (const content of contents)
      yield Object.assign(
        content,
        { at, next },
        content.kind === "call" && typeof row?.cwd === "string" && { cwd: row.cwd },
      );
  }
}

export function* rowsWith(word: string, file: string): Generator<Fields> {
  for (const { bytes } of linesFrom(file, 0)) {
    const row = bytes.includes(word) ? parseFields(decodeText(bytes)) : undefined;
    if (row) yield row;
  }
}

export function transcriptIn(
  file: string,
  types: readonly string[],
  read: RowReader,
  agents: () => AgentTranscript[] = () => [],
): Transcript {
  return {
    size: () => byteSizeOf(file),
    entries: (from = 0) => entriesIn(file, from, types, read),
    agents,
    hostRequests: () => [],
  };
}

/** A reply's usage, from a host whose count of the input takes in the cache. */
export function messageEntry(
  id: unknown,
  model: unknown,
  counts: Readonly<Record<"input" | "output" | "cacheRead" | "cacheWrite", unknown>>,
): EntryContent {
  const [whole, cacheRead, cacheWrite5m] = [
    countOf(counts.input),
    countOf(counts.cacheRead),
    countOf(counts.cacheWrite),
  ];
  const input = Math.max(0, whole - cacheRead - cacheWrite5m);
  return {
    kind: "message",
    id: textOf(id) ?? "",
    model: textOf(model) || "unknown",
    usage: { input, output: countOf(counts.output), cacheRead, cacheWrite5m, cacheWrite1h: 0 },
    ...(whole > SHORT_CONTEXT && { terms: ["tiered"] }),
  };
}

/** The text of a message, be it a string or a list of parts. */
export function joinedText(content: unknown): string {
  return (
    textOf(content) ??
    objectsIn(content)
      .flatMap(({ text }) => textOf(text) ?? [])
      .join("\n")
  );
}

export function timeOf(row: Fields | undefined): number | undefined {
  return Date.parse(textOf(row?.timestamp) ?? "") || undefined;
}

export function countOf(value: unknown): number {
  return typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : 0;
}
