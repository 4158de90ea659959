import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { filesIn, filesSince, Git } from "@nerviz/git";
import type { FileFilter, ProjectContext } from "../contract/context.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import { isAbsolute } from "../paths/resolve.js";
import { WORK_FOLDER } from "../work-folder.js";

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
    if (isAbsolute(path)) throw new Error(`${spelling} is outside the project, ${paths.root}.`);
    if (!existsSync(absolutePath)) throw new Error(`${spelling} does not exist. Correct the path.`);
    return path;
  });
  const isWanted = (file: string): boolean =>
    wanted.length === 0 || wanted.some((path) => path === "." || `${file}/`.startsWith(`${path}/`));
  const hasGit = paths.treeAround(paths.root)?.top !== undefined;
  if (since !== undefined && !hasGit) throw new Error(`There is no git repository to compare with ${since}.`);
  const git = new Git(run, paths.root);
  const all = hasGit
    ? await (since === undefined ? filesIn(git) : filesSince(git, since))
    : walk(paths.root, "");
  return all.filter(isWanted).sort();
}

function walk(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !NEVER_THE_PROJECTS.includes(name))
    .flatMap((entry) => (entry.isDirectory() ? walk(root, `${folder}${entry.name}/`) : folder + entry.name));
}
