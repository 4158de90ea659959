import { basename, dirname, join, relative, sep } from "node:path";
import { foldersUpFrom } from "@nerviz/basics";
import type { Disk } from "./disk.js";
import type { Import, Language } from "./language.js";
import { type PythonImport, readImports } from "./python-imports.js";

const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg", "manage.py"];

export const python: Language = {
  separator: ".",
  importsOf: (text, file, disk) => readImports(text).map((each) => toImport(each, dirname(file), disk)),
};

function toImport({ dots, module, member, offset }: PythonImport, folder: string, disk: Disk): Import {
  const base = dots > 0 ? join(folder, "../".repeat(dots - 1), ".") : undefined;
  const segments = member === undefined ? module : [...module, member];
  return {
    specifier: ".".repeat(dots) + module.join("."),
    offset,
    names: [[...(base === undefined ? [] : packageOf(base, disk)), ...segments].join(".")],
    files() {
      const root = base ?? rootHolding(segments, folder, disk);
      return root === undefined ? [] : filesOf(join(root, ...module), member, disk);
    },
  };
}

/** `from a import b` loads the module `a.b` if there is one, and otherwise takes a name from `a`. */
function filesOf(module: string, member: string | undefined, disk: Disk): string[] {
  const places = [...(member === undefined ? [] : [join(module, member)]), module].flatMap(filesFor);
  const written = places.find((place) => disk.isFile(place));
  return written ? [written] : places;
}

function filesFor(module: string): string[] {
  return [`${module}.py`, join(module, "__init__.py"), `${module}.pyi`];
}

function rootHolding([top = "", next = ""]: readonly string[], from: string, disk: Disk): string | undefined {
  // A folder that only has a library's name, such as `redis/` with its config, is no package.
  const holdsCode = (folder: string): boolean =>
    `${from}${sep}`.startsWith(folder + sep) ||
    (next !== "" && disk.isFolder(join(folder, next))) ||
    disk.namesIn(folder, "file").some((name) => name.endsWith(".py"));
  const holds = (root: string): boolean => disk.isFile(join(root, `${top}.py`)) || holdsCode(join(root, top));
  // With no manifest and no `__init__.py`, the importer's own path still shows where a package starts.
  const onOwnPath = foldersUpFrom(from)
    .filter((folder) => folder.length > disk.root.length && basename(folder) === top)
    .map(dirname)
    .filter((root) => !isPackage(root, disk));
  return (
    [...disk.once(rootsAround, from), ...onOwnPath].find(holds) ??
    disk.once(projectRoots, disk.root).find(holds)
  );
}

/** Where absolute names may start for code in this folder, the likeliest first. */
function rootsAround(folder: string, disk: Disk): string[] {
  const above = foldersUpFrom(folder).filter((each) => each.length >= disk.root.length);
  const outermost = above.findLast((each) => isPackage(each, disk));
  const projects = above.filter((each) => each === disk.root || isProject(each, disk));
  return [...(outermost ? [dirname(outermost)] : []), ...projects.flatMap(withSrc)];
}

/** The other members of a workspace. */
function projectRoots(_root: string, disk: Disk): string[] {
  return disk
    .moduleFolders()
    .filter((folder) => isProject(folder, disk))
    .flatMap(withSrc);
}

function packageOf(folder: string, disk: Disk): string[] {
  const root = disk.once(rootsAround, folder).find((each) => `${folder}${sep}`.startsWith(each + sep));
  return root === undefined ? [] : relative(root, folder).split(sep).filter(Boolean);
}

function isPackage(folder: string, disk: Disk): boolean {
  return disk.isFile(join(folder, "__init__.py"));
}

function isProject(folder: string, disk: Disk): boolean {
  return PROJECT_FILES.some((name) => disk.isFile(join(folder, name)));
}

function withSrc(project: string): string[] {
  return [join(project, "src"), project];
}
