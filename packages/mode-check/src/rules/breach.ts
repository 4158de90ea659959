import { matchesGlobs } from "@nerviz/core";
import { MODULE } from "../options.js";
import { type Binding, globsWith } from "../scope.js";
import { coversPackage } from "./packages.js";

/** One import, as the rules see it. */
export interface Target {
  readonly names: readonly string[];
  readonly separator: string;
  /** The project's file that it loads, or the places for an unwritten one. It reads the sources, so ask last. */
  paths(): readonly string[];
}

export interface Breach {
  readonly why: string;
  readonly path?: string;
}

/** How an import in the file `importer` breaks the boundary, if it does. */
export function breachOf(
  { names, separator, paths }: Target,
  importer: string,
  { boundary, module }: Binding,
): Breach | undefined {
  const { forbid, allowOnly, forbidPackages, allowOnlyPackages } = boundary;
  const filled = (list: readonly string[]): string[] =>
    list.map((each) => each.replaceAll(MODULE, () => module));
  const isPackageIn = (list: readonly string[]): boolean => coversPackage(filled(list), names, separator);
  const fileIn = (globs: readonly string[]): string | undefined => placeIn(globsWith(module, globs), paths());
  /** Of a long list, a message names only the entry that matched. */
  const entryOf = (list: readonly string[], matches: (entry: string[]) => unknown): string => {
    const entry = list.find((each) => !each.startsWith("!") && matches([each]));
    return filled(entry === undefined ? list : [entry]).join(", ");
  };
  const who = (): string => entryOf(boundary.in, (glob) => matchesGlobs(importer, globsWith(module, glob)));

  if (forbidPackages && isPackageIn(forbidPackages))
    return { why: `${who()} may not import ${entryOf(forbidPackages, isPackageIn)}` };
  const path = forbid && fileIn(forbid);
  if (forbid && path) return { why: `${who()} may not import ${entryOf(forbid, fileIn)}`, path };
  if (allowOnly && paths().length > 0 && !fileIn(allowOnly) && !fileIn(boundary.in))
    return {
      why: `${who()} may import only ${["itself", ...filled(allowOnly)].join(", ")}`,
      path: paths()[0],
    };
  if (allowOnlyPackages && names.length > 0 && !isPackageIn(allowOnlyPackages) && paths().length === 0) {
    const exceptions = allowOnlyPackages.length > 0 ? ` except ${filled(allowOnlyPackages).join(", ")}` : "";
    return { why: `${who()} may import no package${exceptions}` };
  }
  return undefined;
}

/** A file that is yet to be written is in the list only if no place for it is excluded. */
function placeIn(globs: readonly string[], places: readonly string[]): string | undefined {
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  if (excluded.length > 0 && places.some((place) => matchesGlobs(place, excluded))) return undefined;
  return places.find((place) => matchesGlobs(place, globs));
}
