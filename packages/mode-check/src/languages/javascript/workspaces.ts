// Packages that are part of the project, found through the manifests and never through node_modules.
import { join, resolve } from "node:path";
import { attempt, type Fields, fieldsOf, foldersUpFrom, readText } from "@nerviz/basics";
import { type Package, resolve as resolveEntry } from "resolve.exports";
import { type Disk, foldersBelow } from "../disk.js";
import { readJson, stringsOf } from "./files.js";

const OUTPUT_FOLDER = /^(\.\/)?(dist|build|lib|out)(\/(esm|cjs|src))?\//;

/** The paths that an import of a workspace package may stand for, sources before what is built from them. */
export function workspaceImport(specifier: string, from: string, disk: Disk): string[] {
  const { folder, subpath } = workspaceFolder(specifier, from, disk) ?? {};
  if (folder === undefined) return [];
  const manifest = manifestOf(folder, disk);
  const exported = entriesFor(manifest, `.${subpath}`);
  const plain = subpath ? [`.${subpath}`] : stringsOf([manifest.source, manifest.module, manifest.main]);
  const entries = exported.length > 0 ? exported : plain;
  return [...withSources(entries), `src${subpath}`, `.${subpath}`].map((entry) => join(folder, entry));
}

/** The same for `#name`, which the `imports` of the nearest package.json give. */
export function subpathImport(specifier: string, from: string, disk: Disk): string[] {
  const folder = foldersUpFrom(from).find((each) => disk.isFile(join(each, "package.json")));
  if (folder === undefined) return [];
  const entries = entriesFor(manifestOf(folder, disk), specifier).filter((entry) => entry.startsWith("."));
  return withSources(entries).map((entry) => join(folder, entry));
}

export function workspaceFolder(
  specifier: string,
  from: string,
  disk: Disk,
): { folder: string; subpath: string } | undefined {
  const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  const folder = disk
    .once(packagesAround, from)
    .find((packages) => packages.has(name))
    ?.get(name);
  return folder === undefined ? undefined : { folder, subpath };
}

function packagesAround(folder: string, disk: Disk): ReadonlyMap<unknown, string>[] {
  return foldersUpFrom(folder).map((each) => disk.once(packagesDeclaredIn, each));
}

/** Folders by package name: its workspaces, what it links, and itself if it can be imported by name. */
function packagesDeclaredIn(folder: string, disk: Disk): ReadonlyMap<unknown, string> {
  const manifest = manifestOf(folder, disk);
  const globs = [
    ...stringsOf(fieldsOf(manifest.workspaces).packages ?? manifest.workspaces),
    ...pnpmGlobs(readText(join(folder, "pnpm-workspace.yaml")) ?? ""),
  ];
  const members = globs.filter((glob) => !glob.startsWith("!")).flatMap((glob) => expand(folder, glob, disk));
  const linked = Object.entries({ ...fieldsOf(manifest.devDependencies), ...fieldsOf(manifest.dependencies) })
    .filter(([, range]) => /^(file|link|portal):/.test(String(range)))
    .map(([name, range]) => [name, resolve(folder, String(range).replace(/^\w+:/, ""))] as const)
    .filter(([, target]) => disk.isFolder(target));
  const named = [...(manifest.exports ? [folder] : []), ...members];
  return new Map([...named.map((each) => [manifestOf(each, disk).name, each] as const), ...linked]);
}

function pnpmGlobs(yaml: string): string[] {
  const list =
    /^packages:\s*(\[[^\]]*\]|(?:[ \t-].*\n?|\r?\n)*)/m.exec(yaml.replace(/#.*|\r/g, ""))?.[1] ?? "";
  return list.match(/[^\s"',[\]-][^\s"',[\]]*/g) ?? [];
}

function expand(start: string, glob: string, disk: Disk): string[] {
  const step = (folder: string, segment: string): string[] => {
    if (segment === "**") return foldersBelow(folder, disk);
    const [prefix = "", suffix] = segment.split("*");
    if (suffix === undefined) return [join(folder, segment)];
    const names = disk
      .namesIn(folder, "folder")
      .filter((name) => name.startsWith(prefix) && name.endsWith(suffix));
    return names.map((name) => join(folder, name));
  };
  return glob
    .split("/")
    .reduce((folders, segment) => folders.flatMap((each) => step(each, segment)), [start]);
}

function manifestOf(folder: string, disk: Disk): Fields {
  return disk.once(readJson, join(folder, "package.json"));
}

function entriesFor(manifest: Fields, entry: string): string[] {
  // It throws for what the package does not export. Reaching past `exports` is an import all the same.
  return stringsOf(attempt(() => resolveEntry(manifest as unknown as Package, entry)));
}

function withSources(entries: readonly string[]): string[] {
  return [
    ...entries.map((entry) => entry.replace(OUTPUT_FOLDER, "src/").replace(/\.[cm]js$/, "")),
    ...entries,
  ];
}
