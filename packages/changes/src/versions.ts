// What a file held at some moment: enough to tell whether it still does and, where possible, to read it back.

import { existsSync, rmSync, type Stats } from "node:fs";
import { join } from "node:path";
import { ctimeOf, decodeText, isBinary, linkStatsOf, namesIn, readText } from "@nerviz/basics";
import { readRecord, saveRecord } from "@nerviz/basics/records";
import type { Git } from "@nerviz/git";
import { blobOf, idOfBlob } from "@nerviz/git/blobs";

const MAX_COPIED_BYTES = 1024 * 1024;

/** Empty for a file that was not there. */
export interface Version {
  /** Its id as a git blob, which git holds if it was committed, and the session's folder may if it was not. */
  readonly blob?: string;
  /** Spares reading a file that has not been touched, and stands for one that was too big to read. */
  readonly stamp?: string;
}

export function fileStatsOf(file: string): Stats | undefined {
  const stats = linkStatsOf(file);
  return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined;
}

export function stampOf({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs}`;
}

/** Where a session keeps the texts of files, and which it must not keep. */
export interface Copies {
  readonly session: string;
  isSecret(file: string): boolean;
}

/** The file as it is. Its text is kept with credentials masked, as all of a session's state is. */
export async function keepVersion(file: string, { session, isSecret }: Copies): Promise<Version> {
  const stats = fileStatsOf(file);
  if (!stats) return {};
  const bytes = blobOf(file, stats);
  const blob = bytes && idOfBlob(bytes);
  if (
    bytes &&
    blob &&
    bytes.length <= MAX_COPIED_BYTES &&
    !isSecret(file) &&
    !existsSync(copyOf(blob, session))
  ) {
    const text = decodeText(bytes);
    const { maskSecrets } = await import("@nerviz/secrets");
    if (!isBinary(text)) saveRecord(copyOf(blob, session), { text: maskSecrets(text) });
  }
  return { blob, stamp: stampOf(stats) };
}

export function isCurrent({ blob, stamp }: Version, file: string): boolean {
  const stats = fileStatsOf(file);
  if (!stats) return blob === undefined && stamp === undefined;
  if (stamp === stampOf(stats)) return true;
  const bytes = blob && blobOf(file, stats);
  if (!bytes) return false;
  // git may hold with LF what it checks out with CRLF.
  const withLf = (): Buffer => Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return idOfBlob(bytes, blob) === blob || (stamp === undefined && idOfBlob(withLf(), blob) === blob);
}

export async function textOf(
  { blob }: Version,
  file: string,
  session: string,
  git: Git,
): Promise<string | undefined> {
  if (blob === undefined) return undefined;
  const copy = readRecord<{ text: string }>(copyOf(blob, session));
  if (!copy) return git.checkedOut(blob, file).catch(() => undefined);
  // A masked line that the file still has must not look like a changed one.
  const { maskSecrets } = await import("@nerviz/secrets");
  const unmasked = new Map((readText(file) ?? "").split("\n").map((line) => [maskSecrets(line), line]));
  return copy.text.replace(/[^\n]+/g, (line) => unmasked.get(line) ?? line);
}

/** Keeps those that these turns or an open call refer to, and those that were made since a moment. */
export function dropUnusedCopies(session: string, turns: readonly string[], since: number): void {
  const copies = namesIn(join(session, "texts"));
  if (copies.length === 0) return;
  const records = [...turns, join(session, "calls")].flatMap((folder) =>
    namesIn(folder).map((name) => readText(join(folder, name)) ?? ""),
  );
  const used = new Set(records.flatMap((text) => text.match(/(?<="blob":")\w+/g) ?? []));
  for (const name of copies) {
    const file = join(session, "texts", name);
    if (!used.has(name.replace(/\.json$/, "")) && ctimeOf(file) < since) rmSync(file, { force: true });
  }
}

function copyOf(blob: string, session: string): string {
  return join(session, "texts", `${blob}.json`);
}
