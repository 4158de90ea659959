// Which writes a freeze could be about. Reading a spec takes a YAML parser, so that waits for one.

import { posix } from "node:path";
import { type Location, matchesGlobs } from "@nerviz/core";
import type { FreezeRule, Options } from "../options.js";

/** The folder, of those that a rule names, that the path lies in or is. */
export function folderAround({ path, absolutePath, root }: Location, rule: FreezeRule): Location | undefined {
  const globs = rule.folders.map((glob) => glob.replace(/\/(\*\*)?$/, ""));
  const names = path.split("/");
  const depth = names.findIndex((_, index) => matchesGlobs(names.slice(0, index + 1).join("/"), globs));
  if (depth < 0) return undefined;
  const up = names.slice(depth + 1).map(() => "..");
  return { path: names.slice(0, depth + 1).join("/"), absolutePath: posix.join(absolutePath, ...up), root };
}

export function mayBeFrozen(location: Location, { freeze }: Options): boolean {
  return freeze.some((rule) => folderAround(location, rule));
}
