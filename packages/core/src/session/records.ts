// Versioned JSON under a session's folder: whole files, and logs of one record a line.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseVersioned, readText, writeAtomically } from "@nerviz/basics";
import { STATE_VERSION } from "./folder.js";

export function saveRecord(file: string, record: object): void {
  writeAtomically(file, JSON.stringify({ version: STATE_VERSION, ...record }));
}

/** Half the cost, for a new file that is as good as missing when a kill has torn it. */
export function saveRecordInPlace(file: string, record: object): void {
  writeCreatingFolder(file, JSON.stringify({ version: STATE_VERSION, ...record }), "w");
}

/** Nothing for a file that is missing or damaged. */
export function readRecord<Shape>(file: string): Shape | undefined {
  return parseVersioned(readText(file), STATE_VERSION);
}

export function appendRecord(file: string, record: object): void {
  // The leading newline keeps this record apart from a torn one before it.
  writeCreatingFolder(file, `\n${JSON.stringify({ version: STATE_VERSION, ...record })}\n`, "a");
}

/** Without the lines that a kill has torn. */
export function readRecords<Shape>(file: string): Shape[] {
  return (readText(file) ?? "")
    .split("\n")
    .flatMap((line) => parseVersioned<Shape>(line, STATE_VERSION) ?? []);
}

function writeCreatingFolder(file: string, text: string, flag: "w" | "a"): void {
  if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
  // With the encoding named, Node takes a much shorter way.
  writeFileSync(file, text, { flag, encoding: "utf8" });
}
