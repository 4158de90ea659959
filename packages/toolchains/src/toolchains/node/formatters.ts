import { posix } from "node:path";
import { foldersUpFrom } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Disk } from "../../disk.js";
import { inPlace } from "../../formatter.js";
import type { Formatter } from "../../types.js";
import { binOf, manifestOf } from "./packages.js";
import { type PrettierCall, prettierCalls } from "./prettier-scripts.js";

export const BIOME_CONFIGS = ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];
const BIOME_FILES = /\.([cm]?[jt]s|[jt]sx|jsonc?|css|graphql|gql)$/i;
const PRETTIER_CONFIGS = [
  ...["", ".json", ".json5", ".yaml", ".yml", ".toml"].map((ending) => `.prettierrc${ending}`),
  ...["js", "cjs", "mjs", "ts", "cts", "mts"].flatMap((ending) => [
    `.prettierrc.${ending}`,
    `prettier.config.${ending}`,
  ]),
];
const NOT_FOR_PRETTIER = /\.(java|kts?|rs|go|pyi?)$|(^|\/)pnpm-lock\.yaml$/i;

export function formatterIn(folder: string, file: string, disk: Disk): Formatter | undefined {
  if (BIOME_FILES.test(file) && formatsWithBiome(folder, disk)) {
    const flags = ["--write", "--no-errors-on-unmatched", "--files-ignore-unknown=true", "--colors=off"];
    return inPlace("Biome", [...binOf("biome", folder, disk), "format", ...flags], folder, disk);
  }
  return NOT_FOR_PRETTIER.test(file) ? undefined : prettierIn(folder, file, disk);
}

/** Being installed is not enough: many a code generator brings Prettier along. */
function prettierIn(folder: string, file: string, disk: Disk): Formatter | undefined {
  const callsIn = (each: string): PrettierCall[] =>
    prettierCalls(Object.values(manifestOf(each, disk).scripts ?? {}));
  const isConfigured =
    manifestOf(folder, disk).prettier !== undefined || disk.has(folder, ...PRETTIER_CONFIGS);
  if (!isConfigured && callsIn(folder).length === 0) return undefined;
  const command = (flags: readonly string[], cwd: string): Formatter =>
    inPlace(
      "Prettier",
      [
        ...binOf("prettier", folder, disk),
        "--write",
        "--ignore-unknown",
        ...flags,
        ...keepingImports(file, flags, disk),
      ],
      cwd,
      disk,
    );

  // Where scripts name the files, they say what the project formats.
  const calls = foldersUpFrom(folder).flatMap((home) => callsIn(home).map((call) => ({ ...call, home })));
  const covering = calls.find(({ globs, home }) => matchesGlobs(posix.relative(home, file), globs));
  if (calls.length > 0) return covering && command(covering.flags, covering.home);
  if (isHelmTemplate(file, disk)) return undefined;
  // Prettier reads its ignore file where it runs, and its config beside each file.
  return command([], disk.nearest(posix.dirname(file), ".prettierignore") ?? folder);
}

/** It is valid YAML by chance, and Prettier takes its `{{ }}` apart. */
function isHelmTemplate(file: string, disk: Disk): boolean {
  return /\.ya?ml$/i.test(file) && /(?<![$"'])\{\{/.test(disk.text(".", file));
}

/** prettier-plugin-organize-imports removes an import that the next edit is going to use. */
function keepingImports(file: string, flags: readonly string[], disk: Disk): string[] {
  const settings = foldersUpFrom(posix.dirname(file)).flatMap((each) =>
    [...PRETTIER_CONFIGS, "package.json"]
      .filter((name) => disk.has(each, name))
      .map((name) => disk.text(each, name)),
  );
  const isUsed = [...settings, ...flags].some((text) => text.includes("prettier-plugin-organize-imports"));
  return isUsed ? ["--organize-imports-skip-destructive-code-actions"] : [];
}

function formatsWithBiome(folder: string, disk: Disk): boolean {
  const config = BIOME_CONFIGS.find((name) => disk.has(folder, name));
  return (
    config !== undefined &&
    disk.data<{ formatter: { enabled?: boolean } }>(folder, config).formatter?.enabled !== false
  );
}
