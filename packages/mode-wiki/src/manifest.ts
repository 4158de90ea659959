// One JSON line for each source. It is only ever appended to, so two writers need no lock.
import { createHash } from "node:crypto";
import { parseVersioned, withLf } from "@nerviz/basics";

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
  const entry = parseVersioned<Listed>(line, 1);
  return entry && [entry.file, entry.sha256, entry.origin].every((value) => typeof value === "string")
    ? entry
    : undefined;
}

/** Of the text, so that a checkout with other line ends has the same. */
export function checksumOf(text: string): string {
  return createHash("sha256").update(withLf(text)).digest("hex");
}
