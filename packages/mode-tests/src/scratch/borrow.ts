// A copy needs what git ignores: packages, settings and generated files. None of it may lead back to today's sources.
import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { attempt, foldersUpFrom, isFolder, namesIn, statsOf, walk } from "@nerviz/basics";
import { isSecretFileName } from "@nerviz/secrets/names";

export const INSTALLED: RegExp = /(^|\/)(node_modules|\.venv|venv)(\/|$)/;
const NOT_NEEDED =
  /(^|\/)(\.[\w-]*cache|\.nerviz|\.gradle|\.turbo|__pycache__|target|coverage|\.?worktrees)(\/|$)/;
const MOST_FILES = 5000;

/** `folders` are those of the modules. */
export function lendPackages(folders: readonly string[], root: string, copy: string): void {
  // A worktree inside the project finds the project's packages above itself.
  const above = foldersUpFrom(dirname(root)).find((folder) => isFolder(join(folder, "node_modules")));
  if (above) link(join(above, "node_modules"), join(dirname(copy), "node_modules"));
  for (const folder of new Set([".", ...folders])) {
    if (isFolder(join(root, folder, "node_modules"))) linkEach(join(folder, "node_modules"), root, copy);
    for (const venv of [".venv", "venv"].map((name) => join(folder, name)))
      if (isFolder(join(root, venv))) link(join(root, venv), join(copy, venv));
  }
}

/** What was built after the time that `since` gives for it may come from today's sources, and is left out. */
export function lendIgnored(
  ignored: readonly string[],
  since: (path: string) => number,
  root: string,
  copy: string,
): void {
  for (const path of ignored.filter((each) => !INSTALLED.test(each) && !NOT_NEEDED.test(each))) {
    const { files, isComplete } = path.endsWith("/")
      ? walk(join(root, path), (name) => !INSTALLED.test(name), MOST_FILES)
      : { files: [""], isComplete: true };
    const paths = isComplete ? files.map((file) => path + file) : [];
    for (const each of paths)
      if (
        isSecretFileName(each) ||
        (statsOf(join(root, each))?.mtimeMs ?? 0) < since(path.replace(/\/$/, ""))
      )
        lendFile(each, root, copy);
  }
}

/** A file of secrets is linked, so that no copy of it can be left behind. */
export function lendFile(path: string, root: string, copy: string): void {
  const [from, to] = [join(root, path), join(copy, path)];
  if (isSecretFileName(path)) link(from, to);
  else attempt(() => cpSync(from, to, { recursive: true, verbatimSymlinks: true, force: false }));
}

/** The link of a workspace package leads to the copy's own. Caches stay behind, since a run writes to them. */
function linkEach(folder: string, root: string, copy: string): void {
  for (const name of namesIn(join(root, folder))) {
    const path = join(folder, name);
    if (name.startsWith("@") || name === ".bin") linkEach(path, root, copy);
    else if (!/^\.(vite|cache|tmp)/.test(name)) {
      const real = attempt(() => realpathSync(join(root, path))) ?? join(root, path);
      const inProject = relative(root, real).replaceAll("\\", "/");
      const isOwn = !inProject.startsWith("..") && !isAbsolute(inProject) && !INSTALLED.test(inProject);
      link(isOwn ? join(copy, inProject) : real, join(copy, path));
    }
  }
}

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  attempt(() => symlinkSync(target, path, "junction"));
}
