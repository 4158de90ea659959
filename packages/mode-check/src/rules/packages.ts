import { matchesWildcard } from "@nerviz/basics";

/**
 * Whether a list of packages covers an import that goes by these names. A name covers its subpaths but no
 * longer name, `*` stands for any text in one segment, and `!` excludes wherever it stands.
 */
export function coversPackage(list: readonly string[], names: readonly string[], separator: string): boolean {
  const covers = (entry: string): boolean => names.some((name) => isUnder(name, entry, separator));
  const includes = list.filter((entry) => !entry.startsWith("!"));
  const excludes = list.filter((entry) => entry.startsWith("!")).map((entry) => entry.slice(1));
  const isIncluded = includes.length === 0 ? excludes.length > 0 && names.length > 0 : includes.some(covers);
  return isIncluded && !excludes.some(covers);
}

function isUnder(name: string, entry: string, separator: string): boolean {
  // Java's tools write a package with what is under it as `jakarta.` or `jakarta..`.
  const pattern = entry.replace(/[./]+$/, "");
  const [segments, wanted] = [name.split(separator), pattern.split(separator)];
  if (pattern.includes("**"))
    return segments.some((_, last) => matchesWildcard(segments.slice(0, last + 1).join(separator), pattern));
  return (
    wanted.length <= segments.length && wanted.every((each, at) => matchesWildcard(segments[at] ?? "", each))
  );
}
