import { posix } from "node:path";
import { foldersUpFrom, isWithin } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Disk } from "../../disk.js";
import { workspaceGlobs } from "../../imports/javascript/workspaces.js";

export type PackageManager = "npm" | "pnpm" | "yarn" | "bun";
type Strings = Readonly<Record<string, string>>;

interface PackageJson {
  readonly name: string;
  readonly packageManager: string;
  readonly scripts: Strings;
  readonly prettier: unknown;
  readonly dependencies: Strings;
  readonly devDependencies: Strings;
  readonly peerDependencies: Strings;
  readonly optionalDependencies: Strings;
}

const SIGNS: Readonly<Record<PackageManager, readonly string[]>> = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};

const PACKAGES: Strings = { tsc: "typescript", biome: "@biomejs/biome" };

export function manifestOf(folder: string, disk: Disk): Partial<PackageJson> {
  return disk.data<PackageJson>(folder, "package.json");
}

export function packageManagerOf(folder: string, disk: Disk): PackageManager {
  const names = Object.keys(SIGNS) as PackageManager[];
  const usedIn = (each: string): PackageManager | undefined =>
    names.find((name) => `${manifestOf(each, disk).packageManager}`.startsWith(`${name}@`)) ??
    names.find((name) => disk.has(each, ...SIGNS[name]));
  return foldersUpFrom(folder).map(usedIn).find(Boolean) ?? "npm";
}

/** The root of a workspace counts as one of its members. */
export function isMemberOf(top: string, folder: string, disk: Disk): boolean {
  const globs = disk.sources
    .once(workspaceGlobs, disk.absolute(top))
    .map((glob) => `${glob.replace(/\/$/, "")}/package.json`);
  if (globs.length === 0 || !isWithin(top, folder)) return false;
  return folder === top || matchesGlobs(`${posix.relative(top, folder)}/package.json`, globs);
}

/** The project's own copy. Where there is none, a path that does not exist: nothing is ever downloaded. */
export function binOf(name: string, folder: string, disk: Disk): string[] {
  const path = `node_modules/.bin/${name}`;
  const installed = disk.installed(folder, path) ?? disk.installed(folder, `${path}.exe`);
  if (installed) return [installed];
  if (!disk.nearest(folder, ".pnp.cjs")) return [disk.absolute(folder, path)];
  const { dependencies, devDependencies } = manifestOf(folder, disk);
  const isOwn = (PACKAGES[name] ?? name) in { ...dependencies, ...devDependencies };
  return ["yarn", "run", ...(isOwn ? [] : ["--top-level"]), "--binaries-only", name];
}
