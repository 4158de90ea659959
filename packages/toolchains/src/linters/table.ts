// The linters that Nerviz knows: what configures each, and how it is asked for a report. None may fix a file.
import { posix } from "node:path";
import { namesIn } from "@nerviz/basics";
import type { Disk } from "../disk.js";
import { workspaceOf } from "../toolchains/cargo.js";
import { BIOME_CONFIGS } from "../toolchains/node/formatters.js";
import { binOf, manifestOf } from "../toolchains/node/packages.js";
import { programIn, RUFF_CONFIGS } from "../toolchains/python.js";
import * as reports from "./reports.js";

export interface Linter {
  readonly name: string;
  readonly files: RegExp;
  isConfiguredIn(folder: string, disk: Disk): boolean;
  /** Where it runs, if not in that folder. */
  homeOf?(folder: string, disk: Disk): string;
  /** `files` are spelled from there. */
  argv(files: readonly string[], home: string, disk: Disk, cache: string): string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly read: reports.ReportReader;
  /** It writes beside its manifest, so it never runs in the project itself. */
  readonly needsCopy?: boolean;
}

const SCRIPTS = /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/i;
const ANY_CODE =
  /\.([cm]?[jt]s|[jt]sx|pyi?|go|rs|java|kts?|scala|rb|php|cs|swift|c|h|cc|cpp|hpp|css|html|sh|ya?ml)$/i;
const ESLINT_CONFIGS = [
  ..."js mjs cjs ts mts cts".split(" ").map((ending) => `eslint.config.${ending}`),
  ...["", ".js", ".cjs", ".json", ".yaml", ".yml"].map((ending) => `.eslintrc${ending}`),
];
const SEMGREP_CONFIGS = [".semgrep.yml", ".semgrep.yaml", ".semgrep"];

export const LINTERS: readonly Linter[] = [
  {
    name: "ESLint",
    files: SCRIPTS,
    isConfiguredIn: (folder, disk) =>
      disk.has(folder, ...ESLINT_CONFIGS) || "eslintConfig" in manifestOf(folder, disk),
    argv: (files, home, disk) => [
      ...binOf("eslint", home, disk),
      "--format=json",
      "--no-error-on-unmatched-pattern",
      ...files,
    ],
    read: reports.eslint,
  },
  {
    name: "Biome",
    files: /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro|jsonc?|css|graphql)$/i,
    isConfiguredIn: (folder, disk) =>
      BIOME_CONFIGS.some(
        (name) =>
          disk.has(folder, name) &&
          disk.data<{ linter: { enabled?: boolean } }>(folder, name).linter?.enabled !== false,
      ),
    argv: (files, home, disk) => [
      ...binOf("biome", home, disk),
      ..."lint --reporter=github --colors=off --max-diagnostics=none --no-errors-on-unmatched --files-ignore-unknown=true".split(
        " ",
      ),
      ...files,
    ],
    read: reports.biome,
  },
  {
    name: "oxlint",
    files: SCRIPTS,
    isConfiguredIn: (folder, disk) =>
      disk.has(folder, ".oxlintrc.json", ".oxlintrc.jsonc", "oxlint.config.ts") ||
      (folder === "." && /\boxlint\b/.test(Object.values(manifestOf(folder, disk).scripts ?? {}).join())),
    argv: (files, home, disk) => [...binOf("oxlint", home, disk), "--format=json", ...files],
    read: reports.oxlint,
  },
  {
    name: "ruff",
    files: /\.pyi?$/i,
    isConfiguredIn: (folder, disk) =>
      disk.has(folder, ...RUFF_CONFIGS) ||
      disk.data<{ tool: { ruff?: object } }>(folder, "pyproject.toml").tool?.ruff !== undefined ||
      /id: *ruff(-check)?\s/.test(disk.text(folder, ".pre-commit-config.yaml")),
    argv: (files, home, disk) => [
      programIn("ruff", home, disk),
      ..."check --output-format=json --no-fix --no-fix-only --no-cache --force-exclude".split(" "),
      ...files,
    ],
    read: reports.ruff,
  },
  {
    name: "clippy",
    files: /\.rs$/i,
    isConfiguredIn: (folder, disk) =>
      disk.has(folder, "Cargo.toml") &&
      [folder, workspaceOf(folder, disk)].some(
        (each) =>
          disk.has(each, "clippy.toml", ".clippy.toml") ||
          /clippy/.test(disk.text(each, "Cargo.toml") + workflowsOf(disk)),
      ),
    homeOf: workspaceOf,
    argv: (files, home, disk, cache) => {
      const crates = files.map(
        (file) => disk.nearest(posix.dirname(posix.join(home, file)), "Cargo.toml") ?? home,
      );
      const names = crates.flatMap(
        (crate) => disk.data<{ package: { name: string } }>(crate, "Cargo.toml").package?.name ?? [],
      );
      return [
        ..."cargo clippy --quiet --all-targets --no-deps --message-format=json".split(" "),
        ...[...new Set(names)].map((name) => `--package=${name}`),
        `--target-dir=${cache}/clippy`,
      ];
    },
    env: { CARGO_NET_RETRY: "0" },
    read: reports.clippy,
    needsCopy: true,
  },
  {
    name: "go vet",
    files: /\.go$/i,
    isConfiguredIn: (folder, disk) => disk.has(folder, "go.mod"),
    // Without `-buildvcs=false`, Go has git rewrite the index.
    argv: (files) => [
      "go",
      "vet",
      "-json",
      "-buildvcs=false",
      ...new Set(files.map((file) => `./${posix.dirname(file)}`)),
    ],
    env: { GOPROXY: "off" },
    read: reports.goVet,
  },
  {
    name: "ast-grep",
    files: ANY_CODE,
    isConfiguredIn: (folder, disk) => disk.has(folder, "sgconfig.yml"),
    argv: (files, home, disk) => [
      disk.installed(home, "node_modules/.bin/ast-grep") ?? programIn("ast-grep", home, disk),
      ...["scan", "--json=compact", ...files],
    ],
    read: reports.astGrep,
  },
  {
    name: "Semgrep",
    files: ANY_CODE,
    isConfiguredIn: (folder, disk) => disk.has(folder, ...SEMGREP_CONFIGS),
    argv: (files, home, disk) => [
      programIn("semgrep", home, disk),
      ..."scan --json --quiet --metrics=off --disable-version-check".split(" "),
      ...SEMGREP_CONFIGS.filter(
        (name) => name !== ".semgrep" || disk.hasAny(posix.join(home, name), "ml"),
      ).flatMap((name) => (disk.has(home, name) ? `--config=${name}` : [])),
      ...files,
    ],
    read: reports.semgrep,
  },
];

function workflowsOf(disk: Disk): string {
  const folder = ".github/workflows";
  return namesIn(disk.absolute(folder))
    .map((name) => disk.text(folder, name))
    .join();
}
