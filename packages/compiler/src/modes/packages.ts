import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { foldersUpFrom, parseFields, readText } from "@nerviz/basics";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";

export interface Package {
  readonly folder: string;
  readonly name: string;
  readonly version: string;
  readonly peerDependencies?: Readonly<Record<string, string>>;
}

/** A package.json with no name only sets the module type of its folder. */
export function packageAround(file: string): Package | undefined {
  for (const folder of foldersUpFrom(dirname(file))) {
    const fields = parseFields(readText(join(folder, "package.json")));
    if (typeof fields?.name === "string") return { ...(fields as unknown as Package), folder };
  }
  return undefined;
}

/** Every mode runs on the compiler's own core, whichever copy its package manager gave it. */
export function whyIncompatible(mode: Package | undefined): string | undefined {
  const range = mode?.peerDependencies?.["@nerviz/core"];
  if (!mode || range === undefined || !validRange(range)) return undefined;
  const core = packageAround(fileURLToPath(import.meta.resolve("@nerviz/core")));
  if (!core || satisfies(core.version, range, { includePrerelease: true })) return undefined;
  return `${mode.name} ${mode.version} was built for @nerviz/core ${range}, and this Nerviz has ${core.version}. Upgrade the older of the two.`;
}
