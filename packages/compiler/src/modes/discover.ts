import { dirname, isAbsolute, join, resolve } from "node:path";
import { foldersUpFrom, namesIn } from "@nerviz/basics";
import { isModePackage } from "@nerviz/basics/manifest";
import { nearest, ProjectError } from "@nerviz/basics/problems";
import { resolveImport } from "../esbuild.js";
import { Inputs } from "../inputs.js";
import { OWN_FOLDER } from "../own-files.js";
import { packageAround, whyIncompatible } from "./packages.js";

const OURS = "@nerviz/mode-";

export interface ModeRequest {
  /** As the config spells it. */
  readonly key: string;
  /** A package's name, or an absolute path. */
  readonly specifier: string;
  /** The folders of the configs that name it. */
  readonly folders: readonly string[];
  readonly isOn: boolean;
}

export async function specifierOf(key: string, from: string): Promise<string> {
  if (!key.startsWith(".")) return key.startsWith("@") || isModePackage(key) ? key : OURS + key;
  const path = resolve(from, key.replaceAll("\\", "/"));
  return (await resolveImport(path, from)) ?? path;
}

export function isModeAvailable(name: string, root: string): boolean {
  return [root, OWN_FOLDER].some((folder) => new Inputs(root).watchPackage(OURS + name, folder));
}

/** A package is looked for in the project, then beside the configs that name it, then beside the CLI. */
export async function findModeFile(request: ModeRequest, place: string, inputs: Inputs): Promise<string> {
  const { key, specifier, folders } = request;
  if (isAbsolute(specifier)) {
    inputs.watchOnFailure(dirname(specifier));
    if (inputs.watch(specifier)) return specifier;
    throw new ProjectError(
      `${place} names a file that does not exist: ${inputs.nameOf(specifier)}. Correct the path.`,
    );
  }
  const from = [inputs.root, ...folders, OWN_FOLDER].find((folder) => inputs.watchPackage(specifier, folder));
  const file = from && (await resolveImport(specifier, from));
  const mismatch = file && whyIncompatible(packageAround(file));
  if (mismatch) throw new ProjectError(`${place}: ${mismatch}`);
  if (file) return file;
  if (from)
    throw new ProjectError(
      `${place}: ${specifier} is installed, but has no entry file. Build or reinstall it.`,
    );
  const similar = similarMode(key, inputs.root);
  const fix = /\.[cm]?[jt]s$/.test(key)
    ? `Start a path with a dot: "./${key}".`
    : `Install it: npm install -D ${specifier}`;
  throw new ProjectError(
    `${place} is not an installed mode. ${similar ? `Did you mean "${similar}"?` : fix}`,
  );
}

/** The installed mode that a key which names none is most likely a slip for. */
export function similarMode(key: string, root: string): string | undefined {
  const names = [root, OWN_FOLDER]
    .flatMap(foldersUpFrom)
    .map((folder) => join(folder, "node_modules"))
    .flatMap((folder) => [
      ...namesIn(folder),
      ...namesIn(join(folder, "@nerviz")).map((name) => `@nerviz/${name}`),
    ])
    .filter(isModePackage)
    .map((name) => name.replace(OURS, ""));
  const short = key.replace(OURS, "");
  return names.includes(short) ? undefined : nearest(short, names);
}
