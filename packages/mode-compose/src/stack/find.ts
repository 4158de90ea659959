// Which files `docker compose` would read, by its own order of preference.
import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import type { Options } from "../options.js";
import { type Scope, withEnvFiles } from "./env-file.js";

const NAMES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const OVERRIDES = [
  "compose.override.yml",
  "compose.override.yaml",
  "docker-compose.override.yml",
  "docker-compose.override.yaml",
];

export interface StackFiles {
  /** The project's folder, or a worktree of it. Docker runs here. */
  readonly root: string;
  /** That of the first file, where relative paths start. */
  readonly folder: string;
  readonly files: readonly string[];
  /** What Compose needs to be told, to read the same files. */
  readonly flags: readonly string[];
  readonly scope: Scope;
}

export function findStack(
  root: string,
  { files: configured }: Pick<Options, "files">,
): StackFiles | undefined {
  const shell: Scope = { variables: (name) => process.env[name], files: [] };
  const { COMPOSE_ENV_FILES: listed, COMPOSE_DISABLE_ENV_FILE: isDisabled = "" } = process.env;
  const envFilesIn = (folder: string): string[] => {
    if (listed) return listed.split(",").map((path) => resolve(root, path));
    return /^(1|t|true)$/i.test(isDisabled) ? [] : [join(folder, ".env")];
  };
  const atRoot = withEnvFiles(shell, envFilesIn(root));
  const { variables } = atRoot;
  const named =
    configured ?? variables("COMPOSE_FILE")?.split(variables("COMPOSE_PATH_SEPARATOR") || delimiter);
  const files = named?.[0] ? named.map((path) => resolve(root, path)) : defaultFiles(root);
  if (!files[0]) return undefined;
  const folder = dirname(files[0]);
  return {
    root,
    folder,
    files,
    flags: configured?.flatMap((path) => ["-f", path]) ?? [],
    scope: withEnvFiles(configured ? shell : atRoot, envFilesIn(folder)),
  };
}

export function isComposeFile(path: string): boolean {
  return NAMES.includes(basename(path));
}

function defaultFiles(root: string): string[] {
  const [main, override] = [NAMES, OVERRIDES].map((names) =>
    names.map((name) => join(root, name)).find(existsSync),
  );
  return main ? [main, ...(override ? [override] : [])] : [];
}
