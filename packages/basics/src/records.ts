// Versioned JSON: whole files, and logs of one record a line.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseVersioned, readText, writeAtomically } from "@nerviz/basics";
import { linesFrom } from "./lines.js";
import { decodeText, digestOf } from "./text.js";

/** Carried by every record, snapshot and stored value. */
export const STATE_VERSION = 1;
/** File systems take 255 bytes, and a draft adds an ending. */
const MAX_NAME = 180;

export function saveRecord(file: string, record: object): void {
  writeAtomically(file, JSON.stringify({ version: STATE_VERSION, ...record }));
}

/** Quicker, for a file that nobody reads until its writer has ended. */
export function saveRecordInPlace(file: string, record: object): void {
  if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ version: STATE_VERSION, ...record }), "utf8");
}

/** Nothing for a file that is missing or damaged. */
export function readRecord<Shape>(file: string): Shape | undefined {
  return parseVersioned(readText(file), STATE_VERSION);
}

export function appendRecord(file: string, record: object): void {
  if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
  // The leading newline keeps this record apart from a torn one before it.
  appendFileSync(file, `\n${JSON.stringify({ version: STATE_VERSION, ...record })}\n`, "utf8");
}

/** Without the lines that a kill has torn. */
export function readRecords<Shape>(file: string): Shape[] {
  return readRecordsFrom<Shape>(file, 0).records;
}

/** The records from a byte offset on, and the offset to read on from. */
export function readRecordsFrom<Shape>(file: string, from: number): { records: Shape[]; next: number } {
  const records: Shape[] = [];
  let next = from;
  for (const line of linesFrom(file, from)) {
    const record = parseVersioned<Shape>(decodeText(line.bytes), STATE_VERSION);
    if (record) records.push(record);
    if (record || line.isEnded) next = line.next;
  }
  return { records, next };
}

/** A name that is safe on every system, whatever its letter case, and that no other text shares. */
export function fileNameFor(text: string): string {
  const name = text.replace(/[^a-z0-9-]/g, (sign) => `_${sign.charCodeAt(0).toString(16)}_`);
  return name.length > MAX_NAME ? `long-${digestOf(text)}` : name;
}

export function textOfFileName(name: string): string {
  return name.replace(/_([0-9a-f]+)_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}
