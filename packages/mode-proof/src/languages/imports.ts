// Which files of the project a source file loads. Read by patterns: a wrong guess names a file that is not there.
import { posix } from "node:path";
import { foldersUpFrom, isFile } from "@nerviz/basics";
import { filesIn, folderWith, sourceOf } from "../disk.js";
import { extensionsOf, type Language } from "./table.js";

interface Imports {
  /** What the text imports, as it spells that. */
  named(text: string): string[];
  /** The files that such a name means, from a file in this folder. */
  files(name: string, folder: string): string[];
}

const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name = ""]) => name);
const firstFile = (candidates: readonly string[]): string[] => [candidates.find(isFile) ?? []].flat();

/** Where a name that is not relative may start. */
const sourceRoots = (folder: string, ...inner: string[]): string[] =>
  foldersUpFrom(folder).flatMap((above) => [above, ...inner.map((name) => `${above}/${name}`)]);

const python: Imports = {
  named: (text) => [
    ...captured(text, /(?:^|[;"'])[ \t]*import[ \t]+([\w., \t]+)/gm).flatMap(firstWords),
    ...[
      ...text.matchAll(/(?:^|[;"'])[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|[\w*, \t]+)/gm),
    ].flatMap(([, module = "", names = ""]) => [
      module,
      ...firstWords(names).map((name) => `${module.replace(/(?<!\.)$/, ".")}${name}`),
    ]),
  ],
  files(name, folder) {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const parts = name.slice(dots).split(".").filter(Boolean);
    const roots = dots > 0 ? [posix.join(folder, "../".repeat(dots - 1), ".")] : sourceRoots(folder, "src");
    for (const root of roots) {
      const path = [root, ...parts].join("/");
      const module = firstFile([`${path}.py`, `${path}/__init__.py`]);
      const packages = parts.map((_, count) => [root, ...parts.slice(0, count + 1), "__init__.py"].join("/"));
      if (module.length > 0) return [...module, ...packages.filter(isFile)];
    }
    return [];
  },
};

/** `a as b, c` gives `a` and `c`. */
function firstWords(list: string): string[] {
  return list
    .replace(/#.*/g, "")
    .split(",")
    .flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
}

const javascript: Imports = {
  // A type import is gone before the code runs.
  named: (text) =>
    captured(
      text.replace(/^\s{0,80}\/\/.*|\b(?:import|export) type\b[^;"'=]{0,2000}from/gm, ""),
      /\b(?:from|import|require)\s{0,80}(?:\(\s{0,80})?["']([^"'\n]+)["']/g,
    ),
  files(name, folder) {
    const alias = /^(?:[@~#]\/|(?=src\/))(.+)/.exec(name)?.[1];
    if (alias) return firstFile(sourceRoots(folder, "src").flatMap((root) => spellings(`${root}/${alias}`)));
    return name.startsWith(".") ? firstFile(spellings(posix.join(folder, name, "."))) : [];
  },
};

/** An import may leave the extension out, and TypeScript spells `a.ts` as `a.js`. */
export function spellings(path: string): string[] {
  const extensions = extensionsOf("javascript");
  const stems = [path.replace(/\.[cm]?jsx?$/, ""), `${path}/index`];
  return [path, ...stems.flatMap((stem) => extensions.map((extension) => `${stem}.${extension}`))];
}

const go: Imports = {
  named: (text) =>
    captured(text, /^import\s*(\([^()]*\)|.*)/gm).flatMap((block) => captured(block, /"([^"\n]+)"/g)),
  files(name, folder) {
    const imported = goPackageFolder(name, folder);
    return imported ? filesIn(imported).filter((file) => /(?<!_test)\.go$/.test(file)) : [];
  },
};

/** For an import path inside the module around `folder`. */
export function goPackageFolder(name: string, folder: string): string | undefined {
  const root = folderWith(["go.mod"], folder);
  const module = root && /^module\s+"?([^\s"]+)/m.exec(sourceOf(`${root}/go.mod`) ?? "")?.[1];
  return module && `${name}/`.startsWith(`${module}/`) ? root + name.slice(module.length) : undefined;
}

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
