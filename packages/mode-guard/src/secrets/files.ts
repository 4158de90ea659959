// Which files hold secrets, by their names alone.

import { entriesIn, isFolder, pathFrom } from "@nerviz/basics";
import { matchesGlobs, type Program } from "@nerviz/core";
import { isSecretFileName } from "@nerviz/secrets/names";
import type { Options } from "../options.js";
import { isAlwaysRebuilt } from "../unsaved/disposable.js";
import type { GuardContext } from "../verdicts.js";
import { grepOptions, pathsGivenTo } from "./grep-options.js";

/** The shallowest come first, and files of secrets lie near the top. */
const MAX_FOLDERS = 2000;

/** From the folder. */
export function secretFilesIn(
  folder: string,
  { options, locate }: GuardContext,
  enters = (_: string): boolean => true,
): string[] {
  const { path } = locate(folder);
  const start = path === "." ? "" : `${path}/`;
  const files: string[] = [];
  const queue = [""];
  for (const prefix of queue) {
    for (const entry of entriesIn(`${folder}/${prefix}`)) {
      const { name } = entry;
      if (!entry.isDirectory()) {
        if (isSecretFile(start + prefix + name, options)) files.push(prefix + name);
      } else if (queue.length < MAX_FOLDERS && !isAlwaysRebuilt(name) && enters(name))
        queue.push(`${prefix}${name}/`);
    }
  }
  return files;
}

export function isSecretFile(path: string, { secrets }: Options): boolean {
  // A glob that starts with ** holds outside the project too, where the keys of ~/.ssh are.
  return secrets ? matchesGlobs(path.replace(/^([A-Z]:)?\//, "\0/"), secrets) : isSecretFileName(path);
}

export function foldersSearchedBy(program: Program): string[] {
  const cwd = program.git?.cwd ?? program.cwd;
  const given = pathsGivenTo(grepOptions(program));
  return cwd === undefined
    ? []
    : (given.length > 0 ? given : ["."]).map((path) => pathFrom(cwd, path)).filter(isFolder);
}
