import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isFolder, namesIn } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import type { Options } from "./options.js";
import { type Subject, subjectFinder } from "./subject.js";

/** The client loads these whether git ignores them or not, and follows links. */
const ALWAYS_LOADED = [
  ...["skills", "commands", "agents", "rules", "settings.json", "settings.local.json"].map(
    (name) => `.claude/${name}`,
  ),
  ".mcp.json",
];

/** `files` are those that git does not ignore. */
export function subjectsAmong(
  files: readonly string[],
  { root, options }: ProjectContext<Options>,
): Subject[] {
  const subjectAt = subjectFinder(root, options);
  const loaded = ALWAYS_LOADED.flatMap((path) => walk(root, path, []));
  return [...new Set([...files, ...loaded])].sort().flatMap((path) => subjectAt(path) ?? []);
}

/** `above` holds the real folders on the way here, so that a link back to one of them ends the walk. */
function walk(root: string, path: string, above: readonly string[]): string[] {
  const absolute = join(root, path);
  if (!existsSync(absolute)) return [];
  if (!isFolder(absolute)) return [path];
  const real = realpathSync(absolute);
  if (above.includes(real)) return [];
  // Below a skill's own folder lies only its material.
  if (path !== ".claude/skills" && existsSync(join(absolute, "SKILL.md"))) return [`${path}/SKILL.md`];
  return namesIn(absolute)
    .filter((name) => name !== "node_modules" && name !== ".git")
    .flatMap((name) => walk(root, `${path}/${name}`, [...above, real]));
}
