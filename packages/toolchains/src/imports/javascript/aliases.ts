import { dirname, join } from "node:path";
import { fieldsOf } from "@nerviz/basics";
import type { Sources } from "../sources.js";
import { stringsOf } from "./files.js";
import { configsAround, type TsConfig } from "./tsconfig.js";

export interface Aliases {
  /** Where an entry of `paths` leads. */
  readonly mapped: readonly string[];
  /** Where `baseUrl` or a catch-all entry does. These count only if a file is there. */
  readonly fallbacks: readonly string[];
}

export function aliasesFor(specifier: string, importer: string, sources: Sources): Aliases {
  const config = specifier.startsWith(".") ? undefined : sources.once(aliasConfigOf, importer);
  const [baseUrl, paths] = [config?.option("baseUrl"), config?.option("paths")];
  const base = baseUrl && config?.place(String(baseUrl.value), baseUrl.folder);
  const fallbacks = base === undefined ? [] : [join(base, specifier)];
  const match = paths && bestMatch(specifier, Object.keys(fieldsOf(paths.value)));
  if (!config || !match) return { mapped: [], fallbacks };
  const targets = stringsOf(fieldsOf(paths.value)[match.key]).map((target) =>
    config.place(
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

/** The config that lists the file. A bundler also takes the aliases of the nearest one, and of those beside that. */
function aliasConfigOf(importer: string, sources: Sources): TsConfig | undefined {
  const all = sources.once(configsAround, dirname(importer));
  const nearest = all.filter(({ file }) => dirname(file) === dirname(all[0]?.file ?? ""));
  return [all.find((config) => config.lists(importer)), ...nearest].find(
    (config) => config?.option("paths") ?? config?.option("baseUrl"),
  );
}
