import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "@nerviz/basics";

export const WORK_FOLDER = ".nerviz";

/** The folder ignores itself, so that the project's own .gitignore needs no line for it. */
export function ensureWorkFolder(root: string): void {
  const ignoreFile = join(root, WORK_FOLDER, ".gitignore");
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, "*\n");
}
