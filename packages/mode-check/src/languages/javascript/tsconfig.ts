import { dirname, join, resolve } from "node:path";
import { type Fields, fieldsOf, foldersUpFrom } from "@nerviz/basics";
import type { Disk } from "../disk.js";
import { readJson, stringsOf } from "./files.js";
import { workspaceFolder } from "./workspaces.js";

const CONFIG_DIR = "${configDir}";

/** A setting, and the folder of the config that made it. */
interface Placed<Value> {
  readonly value: Value;
  readonly folder: string;
}

interface Settings {
  readonly baseUrl?: Placed<string>;
  readonly paths?: Placed<Fields>;
}

export interface Aliases {
  /** Where an entry of `paths` leads. */
  readonly mapped: readonly string[];
  /** Where `baseUrl` or a catch-all entry does. These count only if a file is there. */
  readonly fallbacks: readonly string[];
}

export function aliasesFor(specifier: string, from: string, disk: Disk): Aliases {
  const { value: { baseUrl, paths } = {}, folder: own = "" } = disk.once(nearestSettings, from) ?? {};
  const place = (path: string, base: string): string =>
    resolve(
      base,
      path.replace(CONFIG_DIR, () => own),
    );
  const base = baseUrl && place(baseUrl.value, baseUrl.folder);
  const fallbacks = base === undefined ? [] : [join(base, specifier)];
  const match = paths && bestMatch(specifier, Object.keys(paths.value));
  if (!match) return { mapped: [], fallbacks };
  const targets = stringsOf(paths.value[match.key]).map((target) =>
    place(
      target.replace("*", () => match.star),
      base ?? paths.folder,
    ),
  );
  return match.key === "*"
    ? { mapped: [], fallbacks: [...targets, ...fallbacks] }
    : { mapped: targets, fallbacks };
}

/** An exact key wins, and then the longest prefix. */
function bestMatch(specifier: string, keys: readonly string[]): { key: string; star: string } | undefined {
  if (keys.includes(specifier)) return { key: specifier, star: "" };
  const matches = keys.flatMap((key) => {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    return [{ key, star: specifier.slice(prefix.length, specifier.length - suffix.length) }];
  });
  return matches.sort((a, b) => b.key.indexOf("*") - a.key.indexOf("*"))[0];
}

function nearestSettings(folder: string, disk: Disk): Placed<Settings> | undefined {
  const file = ["tsconfig.json", "jsconfig.json"]
    .map((name) => join(folder, name))
    .find((each) => disk.isFile(each));
  if (!file) return dirname(folder) === folder ? undefined : disk.once(nearestSettings, dirname(folder));
  // A config may only point at those beside it, as Vite's does at tsconfig.app.json.
  const siblings = [disk.once(readJson, file).references]
    .flat()
    .flatMap((reference) => stringsOf(fieldsOf(reference).path))
    .map((path) => resolve(folder, path))
    .filter((path) => dirname(path) === folder && disk.isFile(path));
  const all = [...siblings.reverse(), file].map((each) => settingsOf(each, disk, []));
  return { value: Object.assign({}, ...all), folder };
}

function settingsOf(file: string, disk: Disk, heirs: readonly string[]): Settings {
  if (heirs.includes(file)) return {};
  const config = disk.once(readJson, file);
  const folder = dirname(file);
  const inherited = stringsOf(config.extends).map((name) => {
    const parent = extendedFile(name, folder, disk);
    if (parent) return settingsOf(parent, disk, [...heirs, file]);
    // A package that is not installed is a preset, which cannot know this project's folders.
    if (name.startsWith(".")) disk.doubts.set(file, `extends ${name}, which is not there`);
    return {};
  });
  const { baseUrl, paths } = fieldsOf(config.compilerOptions);
  return Object.assign(
    {},
    ...inherited,
    typeof baseUrl === "string" && { baseUrl: { value: baseUrl, folder } },
    paths !== undefined && { paths: { value: fieldsOf(paths), folder } },
  );
}

function extendedFile(name: string, from: string, disk: Disk): string | undefined {
  const workspace = workspaceFolder(name, from, disk);
  const installed = foldersUpFrom(from).map((folder) => join(folder, "node_modules", name));
  return [
    resolve(from, name),
    ...(workspace ? [join(workspace.folder, workspace.subpath)] : []),
    ...installed,
  ]
    .flatMap((path) => [path, `${path}.json`, join(path, "tsconfig.json")])
    .find((path) => disk.isFile(path));
}
