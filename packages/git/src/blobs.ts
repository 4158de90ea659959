// An entry of its own, since `node:crypto` is slow to load.
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync, type Stats } from "node:fs";
import { attempt } from "@nerviz/basics";

const MAX_BYTES = 32 * 1024 * 1024;

/** What git would store for a file or a link. Nothing for anything else, or for one that is too big to read. */
export function blobOf(file: string, stats: Stats): Buffer | undefined {
  if (stats.isSymbolicLink()) return attempt(() => readlinkSync(file, "buffer"));
  return stats.isFile() && stats.size <= MAX_BYTES ? attempt(() => readFileSync(file)) : undefined;
}

/** `like` is any id of the repository: its length tells which hash that uses. */
export function idOfBlob(bytes: Buffer, like = ""): string {
  const algorithm = like.length === 64 ? "sha256" : "sha1";
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
