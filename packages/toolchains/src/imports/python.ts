import { basename, dirname, join, relative, sep } from "node:path";
import { foldersUpFrom } from "@nerviz/basics";
import { type PythonImport, readImports } from "./python-imports.js";
import type { Import, ImportReader } from "./reader.js";
import type { Sources } from "./sources.js";

const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg", "manage.py"];

export const python: ImportReader = {
  separator: ".",
  importsOf: (text, file, sources) => readImports(text).map((each) => toImport(each, dirname(file), sources)),
};

function toImport({ dots, module, member, offset }: PythonImport, folder: string, sources: Sources): Import {
  const base = dots > 0 ? join(folder, "../".repeat(dots - 1), ".") : undefined;
  const segments = member === undefined ? module : [...module, member];
  return {
    specifier: ".".repeat(dots) + module.join("."),
    offset,
    member,
    names: [[...(base === undefined ? [] : packageOf(base, sources)), ...segments].join(".")],
    files() {
      const root = base ?? rootHolding(segments, folder, sources);
      return root === undefined ? [] : filesOf(join(root, ...module), member, sources);
    },
  };
}

/** `from a import b` loads the module `a.b` if there is one, and otherwise takes a name from `a`. */
function filesOf(module: string, member: string | undefined, sources: Sources): string[] {
  const places = [...(member === undefined ? [] : [join(module, member)]), module].flatMap(filesFor);
  const written = places.find((place) => sources.isFile(place));
  return written ? [written] : places;
}

function filesFor(module: string): string[] {
  return [`${module}.py`, join(module, "__init__.py"), `${module}.pyi`];
}

function rootHolding(
  [top = "", next = ""]: readonly string[],
  from: string,
  sources: Sources,
): string | undefined {
  // A folder that only has a library's name, such as `redis/` with its config, is no package.
  const holdsCode = (folder: string): boolean =>
    `${from}${sep}`.startsWith(folder + sep) ||
    (next !== "" && sources.isFolder(join(folder, next))) ||
    sources.namesIn(folder, "file").some((name) => name.endsWith(".py"));
  const holds = (root: string): boolean =>
    sources.isFile(join(root, `${top}.py`)) || holdsCode(join(root, top));
  // With no manifest and no `__init__.py`, the importer's own path still shows where a package starts.
  const onOwnPath = foldersUpFrom(from)
    .filter((folder) => folder.length > sources.root.length && basename(folder) === top)
    .map(dirname)
    .filter((root) => !isPackage(root, sources));
  return (
    [...sources.once(rootsAround, from), ...onOwnPath].find(holds) ??
    sources.once(projectRoots, sources.root).find(holds)
  );
}

/** Where absolute names may start for code in this folder, the likeliest first. */
function rootsAround(folder: string, sources: Sources): string[] {
  const above = foldersUpFrom(folder).filter((each) => each.length >= sources.root.length);
  const outermost = above.findLast((each) => isPackage(each, sources));
  const projects = above.filter((each) => each === sources.root || isProject(each, sources));
  return [...(outermost ? [dirname(outermost)] : []), ...projects.flatMap(withSrc)];
}

/** The other members of a workspace. */
function projectRoots(_root: string, sources: Sources): string[] {
  return sources
    .moduleFolders()
    .filter((folder) => isProject(folder, sources))
    .flatMap(withSrc);
}

function packageOf(folder: string, sources: Sources): string[] {
  const root = sources.once(rootsAround, folder).find((each) => `${folder}${sep}`.startsWith(each + sep));
  return root === undefined ? [] : relative(root, folder).split(sep).filter(Boolean);
}

function isPackage(folder: string, sources: Sources): boolean {
  return sources.isFile(join(folder, "__init__.py"));
}

function isProject(folder: string, sources: Sources): boolean {
  return PROJECT_FILES.some((name) => sources.isFile(join(folder, name)));
}

function withSrc(project: string): string[] {
  return [join(project, "src"), project];
}
