// Which files of the project a source file loads. Some languages are read by patterns: a wrong guess names no file.
import { posix, sep } from "node:path";
import { foldersUpFrom, isFile, statsOf } from "@nerviz/basics";
import { type Import, importReaderOf, Sources } from "@nerviz/toolchains/imports";
import { placesFor } from "@nerviz/toolchains/places";
import { filesIn } from "../disk.js";
import type { Language } from "./table.js";

export interface Imports {
  /** What the text imports, as it spells that. */
  named(text: string): string[];
  /** The files that such a name means, from a file in this folder. */
  files(name: string, folder: string, known?: Map<string, Sources>): string[];
}

const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name = ""]) => name);
const firstFile = (candidates: readonly string[]): string[] => [candidates.find(isFile) ?? []].flat();

/** Where a name that is not relative may start. */
const sourceRoots = (folder: string, ...inner: string[]): string[] =>
  foldersUpFrom(folder).flatMap((above) => [above, ...inner.map((name) => `${above}/${name}`)]);

/** Through the reader that the boundaries use. `statementFor` writes an import of a name. */
function byReader(fileName: string, statementFor: (name: string) => string): Imports {
  const read = (text: string, folder: string, sources: Sources): Import[] =>
    importReaderOf(fileName)?.importsOf(text, `${folder}/${fileName}`, sources) ?? [];
  return {
    named: (text) =>
      read(text, "/", new Sources("/"))
        .filter(({ isTypeOnly }) => !isTypeOnly)
        .flatMap(({ specifier, member }) => [
          specifier,
          ...(member ? [`${specifier.replace(/(?<!\.)$/, ".")}${member}`] : []),
        ]),
    files(name, folder, known = new Map()) {
      const root = foldersUpFrom(folder).find((each) => statsOf(`${each}/.git`)) ?? folder;
      const sources = known.get(root) ?? new Sources(root);
      known.set(root, sources);
      return read(statementFor(name), folder, sources).flatMap(({ files }) =>
        files().map((file) => file.replaceAll(sep, "/")),
      );
    },
  };
}

const pythonModules = byReader("a.py", (name) => `from ${name} import *`);

const python: Imports = {
  named: pythonModules.named,
  files(name, folder, known) {
    // Any folder above may be on its path, and loading a module runs the packages around it.
    const near = name.startsWith(".")
      ? []
      : sourceRoots(folder, "src").flatMap((root) => pythonModules.files(`.${name}`, root, known));
    const module = near.find(isFile) ?? pythonModules.files(name, folder, known).find(isFile);
    const packages = foldersUpFrom(posix.dirname(module ?? "")).slice(0, name.split(".").length);
    return module
      ? [...new Set([module, ...packages.map((each) => `${each}/__init__.py`).filter(isFile)])]
      : [];
  },
};

const scripts = byReader("a.ts", (name) => `import ${JSON.stringify(name)}`);

const javascript: Imports = {
  named: scripts.named,
  files(name, folder, known) {
    // A bundler's config may set these aliases, and is not read.
    const alias = /^(?:[@~#]\/|(?=src\/))(.+)/.exec(name)?.[1];
    const guesses = alias ? sourceRoots(folder, "src").flatMap((root) => placesFor(`${root}/${alias}`)) : [];
    return firstFile([...scripts.files(name, folder, known), ...guesses]);
  },
};

const goPackages = byReader("a.go", (name) => `import ${JSON.stringify(name)}`);

const go: Imports = {
  named: goPackages.named,
  files: (name, folder, known) =>
    goPackages
      .files(name, folder, known)
      .flatMap((all) => filesIn(posix.dirname(all)).filter((file) => /(?<!_test)\.go$/.test(file))),
};

const jvm: Imports = {
  // A class of the same package, or of one imported with `*`, needs no import of its own.
  named(text) {
    const imports = captured(text, /^import (?:static )?([\w.*]+)/gm);
    const own = /^package ([\w.]+)/m.exec(text)?.[1];
    const prefixes = [own ? `${own}.` : "", ...imports.flatMap((name) => /^(.+\.)\*$/.exec(name)?.[1] ?? [])];
    const classes = [...new Set(captured(text, /\b([A-Z]\w*)/g))];
    return [...imports, ...prefixes.flatMap((prefix) => classes.map((name) => prefix + name))];
  },
  files(name, folder) {
    const path = /^(?:[a-z_]\w*\.)*[A-Z]\w*/.exec(name)?.[0].replaceAll(".", "/");
    if (!path) return [];
    const module = /^.*(?=\/src\/\w+\/(?:java|kotlin)\b)/.exec(folder)?.[0];
    const roots = module
      ? ["main/java", "main/kotlin", "test/java", "test/kotlin"].map((set) => `${module}/src/${set}`)
      : foldersUpFrom(folder);
    return firstFile(roots.flatMap((root) => [`${root}/${path}.java`, `${root}/${path}.kt`]));
  },
};

/** For languages whose imports are paths. */
function byPath(pattern: RegExp, endings: readonly string[], ...roots: string[]): Imports {
  return {
    named: (text) => captured(text, pattern),
    files: (name, folder) =>
      firstFile(
        sourceRoots(folder, ...roots).flatMap((root) => endings.map((end) => posix.join(root, name + end))),
      ),
  };
}

export const IMPORTS: Partial<Record<Language, Imports>> = {
  python,
  javascript,
  go,
  jvm,
  c: byPath(/^#[ \t]*include[ \t]*"([^"\n]+)"/gm, [""], "include", "src"),
  php: byPath(/\b(?:require|include)(?:_once)?\b[^"';\n]{0,80}["']([^"'\n]+)["']/g, [""]),
  ruby: byPath(
    /\b(?:require|require_relative|load)[ (]["']([^"'\n]+)["']/g,
    [".rb", ""],
    "lib",
    "spec",
    "test",
  ),
  rust: byPath(/\bmod (\w+);/g, [".rs", "/mod.rs"]),
  shell: byPath(/^[ \t]*(?:source|\.) (?:.*[)}]"?\/|"?\$\w+"?\/|["'])?([\w./-]+)/gm, [""]),
};
