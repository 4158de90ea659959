import { join } from "node:path";
import { digestOf, linkStatsOf } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { blobOf, idOfBlob } from "@nerviz/git/blobs";
import { languageOf } from "@nerviz/toolchains";

import { isInert } from "./jobs.js";

const DIRTY = ["--modified", "--others", "--exclude-standard"];

/** The content of each file that git does not ignore, as its blob id, so that staging or committing changes nothing. */
export type Snapshot = ReadonlyMap<string, string>;

/** `also` are read in any case: git does not look into a submodule. */
export async function snapshotOf(
  root: string,
  also: readonly string[],
  context: ProjectContext,
): Promise<Snapshot> {
  const git = new Git(context.run, root);
  const [staged, dirty] = await Promise.all([
    git.answer("ls-files", "-z", "--stage"),
    git.answer("ls-files", "-z", ...DIRTY),
  ]);
  const ids = new Map<string, string>();
  for (const [, id = "", path = ""] of (staged ?? "").matchAll(/\d+ (\w+) \d\t([^\0]+)\0/g))
    ids.set(path, id);
  const [anyId] = ids.values();
  const unknown =
    staged === undefined || dirty === undefined ? await context.files() : dirty.split("\0").filter(Boolean);
  for (const path of new Set([...unknown, ...also])) {
    const id = contentIdOf(join(root, path), anyId);
    if (id === undefined) ids.delete(path);
    else ids.set(path, id);
  }
  return ids;
}

/** Of the files that a test may read, with these texts in place of some. */
export function digestOfSnapshot(
  snapshot: Snapshot,
  texts: ReadonlyMap<string, string | undefined> = new Map(),
): string {
  const [ids, [anyId]] = [new Map(snapshot), snapshot.values()];
  for (const [path, text] of texts) {
    if (text === undefined) ids.delete(path);
    else ids.set(path, idOfBlob(Buffer.from(text), anyId));
  }
  return digestOf(
    [...ids]
      .filter(([path]) => !isInert(path))
      .map(String)
      .sort()
      .join(),
  );
}

/** Tells a change in a file that is not read. Nothing for one that is not there. */
export function stampOf(file: string): string | undefined {
  const stats = linkStatsOf(file);
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

function contentIdOf(file: string, like: string | undefined): string | undefined {
  const stats = linkStatsOf(file);
  const bytes = stats && blobOf(file, stats);
  return bytes ? idOfBlob(bytes, like) : stampOf(file);
}

const OUTPUT = /(^|\/)(target|build|coverage|\.gradle)\/|\.(log|out)$/;

/** A run may leave reports and lock files that git does not ignore. */
export function differsOnlyInOutput(before: Snapshot, after: Snapshot, changed: readonly string[]): boolean {
  const isOutput = (path: string): boolean =>
    !changed.includes(path) && !languageOf(path) && (!before.has(path) || OUTPUT.test(path));
  return [...new Set([...before.keys(), ...after.keys()])].every(
    (path) => before.get(path) === after.get(path) || isOutput(path),
  );
}
