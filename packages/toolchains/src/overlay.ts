import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { foldersUpFrom, isFolder, namesIn, statsOf } from "@nerviz/basics";

const MAX_COPIED_BYTES = 1024 * 1024;

/** By path from the root. Nothing stands for a file that is absent. */
export type Versions = ReadonlyMap<string, string | undefined>;

/**
 * Runs `work` on a view of the project in which some files have other texts. Only the folders that lead to those
 * are made; every other folder is a link, so the cost does not grow with the project.
 */
export async function inOverlay<Result>(
  root: string,
  versions: Versions,
  work: (root: string) => Promise<Result>,
): Promise<Result> {
  // A tool may find its config above the project.
  const top =
    foldersUpFrom(resolve(root)).find((folder) => existsSync(join(folder, ".git"))) ?? resolve(root);
  const view = realpathSync.native(mkdtempSync(join(tmpdir(), "nerviz-overlay-")));
  const own = new Map([...versions].map(([path, text]) => [relative(top, resolve(root, path)), text]));
  const folders = new Set(
    [join(relative(top, root), "."), ...[...own.keys()].map(dirname)].flatMap(foldersUpFrom),
  );
  try {
    for (const folder of folders) {
      mkdirSync(join(view, folder), { recursive: true });
      for (const path of namesIn(join(top, folder)).map((name) => join(folder, name)))
        if (!own.has(path) && !folders.has(path)) show(join(top, path), join(view, path), path);
    }
    for (const [path, text] of own) if (text !== undefined) writeFileSync(join(view, path), text);
    return await work(join(view, relative(top, root)));
  } finally {
    rmSync(view, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Files are copied: a config that is a link would take the real project for its own. */
function show(from: string, to: string, path: string): void {
  const stats = statsOf(from);
  // Some tools obey .gitignore only beside one. With the real one, a command could reach the user's index.
  if (path === ".git") mkdirSync(to);
  else if (isFolder(from)) symlinkSync(from, to, "junction");
  else if (stats?.isFile() && stats.size <= MAX_COPIED_BYTES) copyFileSync(from, to);
  else if (stats?.isFile() && process.platform !== "win32" && !path.endsWith(".lock")) symlinkSync(from, to);
  else if (stats?.isFile()) copyFileSync(from, to);
}
