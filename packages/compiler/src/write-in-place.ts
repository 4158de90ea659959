import { existsSync, realpathSync, statSync } from "node:fs";
import { writeAtomically } from "@nerviz/basics";

/** A symlink stays a symlink, and a private file stays private. */
export function writeInPlace(file: string, content: string): void {
  if (existsSync(file)) writeAtomically(realpathSync(file), content, statSync(file).mode);
  else writeAtomically(file, content);
}
