import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { foldersUpFrom, readText } from "@nerviz/basics";
import { defaultSetup } from "@nerviz/hosts/setup";
import { parse } from "jsonc-parser";

export const SCRIPT_EXTENSIONS: readonly string[] = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];
const EXTENSIONS = [...SCRIPT_EXTENSIONS, ".json", ".yaml", ".yml"];

/** In order of precedence. */
export const CONFIG_NAMES: readonly string[] = [
  ...EXTENSIONS.map((end) => `nerviz.config${end}`),
  "package.json",
];
export const LOCAL_NAMES: readonly string[] = EXTENSIONS.map((end) => `nerviz.local${end}`);

/** The project that a folder belongs to, by the strongest sign that is found inside its repository. */
export function findRoot(start: string): string {
  const has = (name: string) => (folder: string) => existsSync(join(folder, name));
  const above = foldersUpFrom(start);
  const top = above.findIndex(has(".git"));
  const folders = (top < 0 ? above : above.slice(0, top + 1)).filter(
    (each) => each === start || each !== homedir(),
  );
  const signs = [
    findConfigFile,
    has(defaultSetup.launcher),
    has(defaultSetup.folder),
    has("package.json"),
    has(".git"),
  ];
  return signs.map((sign) => folders.find(sign)).find(Boolean) ?? start;
}

export function findConfigFile(folder: string): string | undefined {
  return CONFIG_NAMES.find((name) => holdsConfig(folder, name));
}

export function holdsConfig(folder: string, name: string): boolean {
  if (name !== "package.json") return existsSync(join(folder, name));
  // This parser goes on past a fault, so that a broken file is still found and its fault reported.
  return parse(readText(join(folder, name)) ?? "")?.nerviz !== undefined;
}
