import { existsSync } from "node:fs";
import { isWithin, walk } from "@nerviz/basics";
import type { FileFilter, ProjectContext } from "@nerviz/core";
import { isAbsolutePath, type ProjectPaths, WORK_FOLDER } from "@nerviz/core/engine";
import { filesIn, filesSince, Git } from "@nerviz/git";

/** With no git to say what is ignored. */
const NEVER_THE_PROJECTS = [".git", WORK_FOLDER, "node_modules", ".venv"];

export async function listFiles(
  { paths: spellings = [], since }: FileFilter,
  cwd: string,
  paths: ProjectPaths,
  run: ProjectContext["run"],
): Promise<string[]> {
  const wanted = spellings.map((spelling) => {
    const { path, absolutePath } = paths.locate(spelling, cwd);
    if (isAbsolutePath(path)) throw new Error(`${spelling} is outside the project, ${paths.root}.`);
    if (!existsSync(absolutePath)) throw new Error(`${spelling} does not exist. Correct the path.`);
    return path;
  });
  const isWanted = (file: string): boolean =>
    wanted.length === 0 || wanted.some((path) => isWithin(path, file));
  const hasGit = paths.treeAround(paths.root)?.top !== undefined;
  if (since !== undefined && !hasGit) throw new Error(`There is no git repository to compare with ${since}.`);
  const git = new Git(run, paths.root);
  const all = hasGit
    ? await (since === undefined ? filesIn(git) : filesSince(git, since))
    : walk(paths.root, (name) => !NEVER_THE_PROJECTS.includes(name)).files;
  return all.filter(isWanted).sort();
}
