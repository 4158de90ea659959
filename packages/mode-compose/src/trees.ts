// A turn may have worked in linked worktrees, and each of them has a stack of its own.
import { isAbsolute } from "node:path";
import type { Context, Location } from "@nerviz/core";
import type { Work } from "./notes.js";

export interface Tree {
  readonly root: string;
  /** What the turn wrote there, from the root. */
  readonly touched: readonly string[];
}

export async function treesOf({ changes, notes: stored }: Work, context: Context): Promise<Tree[]> {
  const notes = stored.map(({ kind, absolutePath }) => ({ ...context.locate(absolutePath), kind }));
  const written = notes.filter(({ kind }) => kind === "write");
  // For a file that git follows, the changes know better: it may have been put back as it was.
  const followed = new Set(written.length > 0 ? await context.files() : []);
  const touched = [...changes, ...written.filter(({ path }) => !followed.has(path))].filter(isInside);
  const dockerRoots = notes.filter(({ kind }) => kind === "docker").map((note) => note.root);
  return [...new Set([...touched.map(({ root }) => root), ...dockerRoots])].map((root) => ({
    root,
    touched: touched.filter((each) => each.root === root).map(({ path }) => path),
  }));
}

function isInside({ path }: Location): boolean {
  return !isAbsolute(path);
}
