import type { Call } from "../call.js";
import type { Files } from "../files.js";
import { dirname, join } from "../paths.js";
import { gitFolderOf } from "./repository.js";

const MAX_INCLUDE_DEPTH = 3;

/** An alias from the config files of the user and of the repository. Conditional includes are not followed. */
export function storedAlias(name: string, { findings, env }: Call, files: Files): string | undefined {
  const { home } = findings.places;
  const xdg = env.XDG_CONFIG_HOME?.text || findings.surroundings.env.XDG_CONFIG_HOME || join(home, ".config");
  const global = env.GIT_CONFIG_GLOBAL?.text ?? findings.surroundings.env.GIT_CONFIG_GLOBAL;
  const sources = global === undefined ? [join(xdg, "git/config"), join(home, ".gitconfig")] : [global];
  sources.push(gitFolderOf(files, findings).resolve("config") ?? "");

  const valuesIn = (path: string, depth: number): string[] =>
    entries(files.text(path) ?? "").flatMap(([key, value]) => {
      if (key !== "include.path" || depth >= MAX_INCLUDE_DEPTH)
        return key === `alias.${name.toLowerCase()}` ? value : [];
      return valuesIn(
        files.in(dirname(path)).resolve(value.replace(/^~(?=\/)/, () => home)) ?? "",
        depth + 1,
      );
    });
  return sources.flatMap((path) => valuesIn(path, 0)).at(-1);
}

/** Splits an alias as git does: at spaces, with quotes and backslashes, and no expansion. */
export function splitAlias(alias: string): string[] {
  const unquote = (_: string, single?: string, double?: string, escaped?: string): string =>
    single ?? escaped ?? double?.replace(/\\(.)/gs, "$1") ?? "";
  const words = alias.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs, unquote));
}

function entries(config: string): [key: string, value: string][] {
  let section = "";
  return config
    .replace(/\\\r?\n/g, "")
    .split(/\r?\n/)
    .flatMap((line) => {
      const [, header, key, value = ""] = /^\s*(?:\[([^\]]*)\]\s*)?(?:([\w-]+)\s*=(.*))?/.exec(line) ?? [];
      section = header?.trim() ?? section;
      return key ? [[`${section}.${key}`.toLowerCase(), decode(value)]] : [];
    });
}

function decode(value: string): string {
  const beforeComment = /^(?:"(?:\\.|[^"\\])*"|\\.|[^"\\#;])*/.exec(value)?.[0] ?? "";
  return beforeComment
    .trim()
    .replace(/\\(.)|"/g, (_, escaped = "") => ({ n: "\n", t: "\t" })[escaped as "n"] ?? escaped);
}
