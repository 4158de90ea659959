// Packages that are part of the project, found through the manifests and never through node_modules.
import { join, resolve } from "node:path";
import { attempt, type Fields, fieldsOf, foldersUpFrom, matchesWildcard, readText } from "@nerviz/basics";
import { type Package, resolve as resolveEntry } from "resolve.exports";
import { parseDocument } from "yaml";
import { foldersBelow, type Sources } from "../sources.js";
import { readJson, stringsOf } from "./files.js";

const OUTPUT_FOLDER = /^(\.\/)?(dist|build|lib|out)(\/(esm|cjs|src))?\//;

/** The paths that an import of a workspace package may stand for, sources before what is built from them. */
export function workspaceImport(specifier: string, from: string, sources: Sources): string[] {
  const { folder, subpath } = workspaceFolder(specifier, from, sources) ?? {};
  if (folder === undefined) return [];
  const manifest = manifestOf(folder, sources);
  const exported = entriesFor(manifest, `.${subpath}`);
  const plain = subpath ? [`.${subpath}`] : stringsOf([manifest.source, manifest.module, manifest.main]);
  const entries = exported.length > 0 ? exported : plain;
  return [...withSources(entries), `src${subpath}`, `.${subpath}`].map((entry) => join(folder, entry));
}

/** The same for `#name`, which the `imports` of the nearest package.json give. */
export function subpathImport(specifier: string, from: string, sources: Sources): string[] {
  const folder = foldersUpFrom(from).find((each) => sources.isFile(join(each, "package.json")));
  if (folder === undefined) return [];
  const entries = entriesFor(manifestOf(folder, sources), specifier).filter((entry) => entry.startsWith("."));
  return withSources(entries).map((entry) => join(folder, entry));
}

export function workspaceFolder(
  specifier: string,
  from: string,
  sources: Sources,
): { folder: string; subpath: string } | undefined {
  const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  const folder = sources
    .once(packagesAround, from)
    .find((packages) => packages.has(name))
    ?.get(name);
  return folder === undefined ? undefined : { folder, subpath };
}

function packagesAround(folder: string, sources: Sources): ReadonlyMap<unknown, string>[] {
  return foldersUpFrom(folder).map((each) => sources.once(packagesDeclaredIn, each));
}

/** Folders by package name: its workspaces, what it links, and itself if it can be imported by name. */
function packagesDeclaredIn(folder: string, sources: Sources): ReadonlyMap<unknown, string> {
  const manifest = manifestOf(folder, sources);
  const globs = sources.once(workspaceGlobs, folder);
  const members = globs
    .filter((glob) => !glob.startsWith("!"))
    .flatMap((glob) => expand(folder, glob, sources));
  const linked = Object.entries({ ...fieldsOf(manifest.devDependencies), ...fieldsOf(manifest.dependencies) })
    .filter(([, range]) => /^(file|link|portal):/.test(String(range)))
    .map(([name, range]) => [name, resolve(folder, String(range).replace(/^\w+:/, ""))] as const)
    .filter(([, target]) => sources.isFolder(target));
  const named = [...(manifest.exports ? [folder] : []), ...members];
  return new Map([...named.map((each) => [manifestOf(each, sources).name, each] as const), ...linked]);
}

/** The members that a folder declares, for npm, Yarn, Bun or pnpm. */
export function workspaceGlobs(folder: string, sources: Sources): string[] {
  const { workspaces } = manifestOf(folder, sources);
  const yaml = readText(join(folder, "pnpm-workspace.yaml"));
  const ofPnpm = yaml && attempt(() => parseDocument(yaml, { logLevel: "silent" }).toJS());
  return [fieldsOf(workspaces).packages ?? workspaces, fieldsOf(ofPnpm).packages].flatMap(stringsOf);
}

function expand(start: string, glob: string, sources: Sources): string[] {
  const step = (folder: string, segment: string): string[] => {
    if (segment === "**") return foldersBelow(folder, sources);
    if (!segment.includes("*")) return [join(folder, segment)];
    const names = sources.namesIn(folder, "folder").filter((name) => matchesWildcard(name, segment));
    return names.map((name) => join(folder, name));
  };
  return glob
    .split("/")
    .reduce((folders, segment) => folders.flatMap((each) => step(each, segment)), [start]);
}

function manifestOf(folder: string, sources: Sources): Fields {
  return sources.once(readJson, join(folder, "package.json"));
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
