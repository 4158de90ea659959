// It needs no install: a preset that is not there is passed over, and one in the workspace is found by its manifest.
import { dirname, join, parse, relative, resolve, sep } from "node:path";
import { type Fields, fieldsOf, foldersUpFrom } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Sources } from "../sources.js";
import { readJson, stringsOf } from "./files.js";
import { workspaceFolder } from "./workspaces.js";

const CONFIG_DIR = "${configDir}";

/** A setting, and the folder of the config that made it. */
export interface Setting {
  readonly value: unknown;
  readonly folder: string;
}

/** A tsconfig.json with all that it extends. Its paths are absolute. */
export class TsConfig {
  /** The one that wins first. */
  private readonly chain: readonly string[];

  constructor(
    readonly file: string,
    private readonly sources: Sources,
  ) {
    this.chain = chainOf(file, sources, []);
  }

  option(name: string): Setting | undefined {
    return this.setting((config) => fieldsOf(config.compilerOptions)[name]);
  }

  /** A path of a setting, which starts at `folder`. */
  place(path: string, folder: string): string {
    return resolve(
      folder,
      path.replace(CONFIG_DIR, () => dirname(this.file)),
    );
  }

  references(): TsConfig[] {
    return [this.sources.once(readJson, this.file).references]
      .flat()
      .flatMap((reference) => stringsOf(fieldsOf(reference).path))
      .map((path) => resolve(dirname(this.file), path, path.endsWith(".json") ? "" : "tsconfig.json"))
      .map((file) => this.sources.once(open, file));
  }

  lists(file: string): boolean {
    const files = this.list("files");
    const include = this.list("include") ?? (files ? [] : [dirname(this.file)]);
    const fromTop = (path: string): string => relative(parse(file).root, path).replaceAll(sep, "/");
    const isIn = (globs: readonly string[] = []): boolean => matchesGlobs(fromTop(file), globs.map(fromTop));
    return Boolean(files?.includes(file)) || (isIn(include) && !isIn(this.list("exclude")));
  }

  /** It only refers to other configs, so compiling it would check nothing. */
  get isSolution(): boolean {
    const [files, include] = [this.list("files"), this.list("include")];
    return (files ?? include) !== undefined && !files?.length && !include?.length;
  }

  private list(key: string): string[] | undefined {
    const list = this.setting((config) => config[key] ?? undefined);
    return list && stringsOf(list.value).map((glob) => this.place(glob, list.folder));
  }

  private setting(pick: (config: Fields) => unknown): Setting | undefined {
    return this.chain
      .map((file) => ({ value: pick(this.sources.once(readJson, file)), folder: dirname(file) }))
      .find(({ value }) => value !== undefined);
  }
}

/** The configs in and above a folder, each followed by those that it refers to. The nearest comes first. */
export function configsAround(folder: string, sources: Sources): TsConfig[] {
  const names = ["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name));
  const own = new Set(
    names
      .filter((file) => sources.isFile(file))
      .slice(0, 1)
      .map((file) => sources.once(open, file)),
  );
  for (const config of own) for (const reference of config.references()) own.add(reference);
  return [...own, ...(dirname(folder) === folder ? [] : sources.once(configsAround, dirname(folder)))];
}

function open(file: string, sources: Sources): TsConfig {
  return new TsConfig(file, sources);
}

function chainOf(file: string, sources: Sources, heirs: readonly string[]): string[] {
  if (heirs.includes(file)) return [];
  const bases = stringsOf(sources.once(readJson, file).extends).flatMap((name) => {
    const base = extendedFile(name, dirname(file), sources);
    // A package that is not installed is a preset, which cannot know this project's folders.
    if (!base && name.startsWith(".")) sources.doubts.set(file, `extends ${name}, which is not there`);
    return base ?? [];
  });
  return [file, ...bases.reverse().flatMap((base) => chainOf(base, sources, [...heirs, file]))];
}

function extendedFile(name: string, from: string, sources: Sources): string | undefined {
  const workspace = workspaceFolder(name, from, sources);
  const installed = foldersUpFrom(from).map((folder) => join(folder, "node_modules", name));
  return [
    resolve(from, name),
    ...(workspace ? [join(workspace.folder, workspace.subpath)] : []),
    ...installed,
  ]
    .flatMap((path) => [path, `${path}.json`, join(path, "tsconfig.json")])
    .find((path) => sources.isFile(path));
}
