// One JSON line for each source. It is only ever appended to, so two writers need no lock.
import { createHash } from "node:crypto";
import { parseVersioned } from "@nerviz/basics";

export const MANIFEST_VERSION = 1;

export interface Listed {
  /** In the folder of the sources. */
  readonly file: string;
  readonly sha256: string;
  readonly origin: string;
  readonly from?: string;
  readonly added?: string;
}

/** The first line about a file counts, so that a later one cannot vouch for a change. */
export function listedIn(manifest: string): Listed[] {
  return manifest
    .split("\n")
    .flatMap((line) => entryOn(line) ?? [])
    .reverse();
}

export function entryOn(line: string): Listed | undefined {
  const entry = parseVersioned<Listed>(line, MANIFEST_VERSION);
  return entry && [entry.file, entry.sha256, entry.origin].every((value) => typeof value === "string")
    ? entry
    : undefined;
}

export function checksumOf(text: string): string {
  return createHash("sha256").update(tidied(text)).digest("hex");
}

/** As a checkout, an editor or a git hook may leave it: with LF, no space at a line's end, and one newline at the end. */
export function tidied(text: string): string {
  return `${text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd()}\n`;
}
