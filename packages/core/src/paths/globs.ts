import { Deadline } from "../deadline.js";
import { ignoresCase, type Platform } from "../ports/platform.js";
import { isAbsolute } from "./resolve.js";

const WILDCARD = /[*?[{]/;
/** Each further star multiplies the worst case by the length of the path. */
const HARMLESS_STARS = 4;
const MATCH_SECONDS = 1;
const compiled = new Map<string, RegExp[]>();

/**
 * Whether a project-relative path matches a list of globs, as every list in a config is read: dotfiles
 * match, `!` excludes wherever it stands, a plain folder name covers what is inside it, and names such as
 * `(auth)` or `[id]` match as written. A path outside the project matches nothing.
 */
export function matchesGlobs(
  path: string,
  globs: readonly string[],
  { os }: { readonly os: NodeJS.Platform } = { os: process.platform },
): boolean {
  if (isAbsolute(path)) return false;
  const nocase = ignoresCase(os);
  const matches = (glob: string): boolean => matchesOne(composed(path), plainGlob(glob), nocase);
  const includes = globs.filter((glob) => !glob.startsWith("!"));
  const excludes = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isIncluded = includes.length === 0 ? excludes.length > 0 : includes.some(matches);
  return isIncluded && !excludes.some(matches);
}

/** Whether some file inside the folder could match the list. */
export function couldMatchInside(
  folder: string,
  globs: readonly string[],
  platform: Pick<Platform, "os">,
): boolean {
  const names = folder === "." ? [] : folder.split("/");
  const leadsInside = (glob: string): boolean => {
    if (matchesGlobs(`${folder}/\0`, [glob], platform)) return true;
    const parts = plainGlob(glob).split(/\/(?![^{]*\})/);
    // From a `**`, or a brace that spans folders, anything may follow.
    const open = parts.findIndex((part) => /\*\*|\//.test(part));
    const fixed = parts.slice(0, Math.min(names.length, open < 0 ? parts.length : open));
    const isDeepEnough = open >= 0 || parts.length > names.length;
    const start = names.slice(0, fixed.length).join("/");
    return isDeepEnough && (fixed.length === 0 || matchesGlobs(start, [fixed.join("/")], platform));
  };
  const includes = globs.filter((glob) => !glob.startsWith("!"));
  const excludes = globs.filter((glob) => glob.startsWith("!"));
  const isExcluded =
    excludes.length > 0 && !matchesGlobs([...names, "\0", "\0"].join("/"), excludes, platform);
  return (
    !isAbsolute(folder) &&
    !isExcluded &&
    (includes.length === 0 ? excludes.length > 0 : includes.some(leadsInside))
  );
}

/** Why a glob could never match, if so. */
export function globProblem(glob: string): string | undefined {
  const plain = plainGlob(glob.replace(/^!/, ""));
  if (plain.trim() === "") return "is empty";
  if (/^(\/|~\/|[a-z]:\/)|(^|\/)\.\.(\/|$)/i.test(plain))
    return "must be relative to the project root, and inside it";
  if (/\([^()/]*\|[^()/]*\)/.test(plain))
    return "has a choice in round brackets. Write it in braces: {ts,tsx}";
  if (/,\s/.test(plain) && /\*/.test(plain))
    return "holds several globs. Give each a string of its own, in a list";
  return undefined;
}

function plainGlob(glob: string): string {
  return composed(glob)
    .replace(/\\(?![()[\]{}])/g, "/")
    .replace(/^(\.\/)+(?=.)/, "")
    .replace(/^\.\/?$/, "**")
    .replace(/\/$/, "/**");
}

/** One spelling for an accent, which macOS and some editors store as two characters. */
function composed(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize() : text;
}

function matchesOne(path: string, glob: string, nocase: boolean): boolean {
  const [subject, pattern] = nocase ? [path.toLowerCase(), glob.toLowerCase()] : [path, glob];
  // Most globs are a folder and little else, and are settled here without being compiled.
  const folder = pattern.replace(/\/\*\*$/, "").replaceAll("\\", "");
  if (subject === folder || subject.startsWith(`${folder}/`)) return true;
  const wildcardAt = folder.search(WILDCARD);
  if (wildcardAt < 0 || !subject.startsWith(folder.slice(0, Math.max(wildcardAt - 1, 0)))) return false;
  // `packages/*/docs` names folders as `docs` does. `docs/*` and `*.md` do not reach into one.
  const endsInName = !/[*?[][^/]*$/.test(pattern);
  const readings = endsInName ? [pattern, `${pattern}/**`] : [pattern];
  const expressions = readings.flatMap(expressionsFor);
  const matches = (): boolean => expressions.some((expression) => expression.test(subject));
  if (pattern.split(/\*+/).length - 1 <= HARMLESS_STARS) return matches();
  try {
    return new Deadline(MATCH_SECONDS).run(matches);
  } catch {
    throw new Error(`the glob ${glob} takes too long to match. Give it fewer stars`);
  }
}

function expressionsFor(glob: string): RegExp[] {
  const known = compiled.get(glob);
  if (known) return known;
  const literal = (text: string, signs: RegExp): string => text.replace(signs, "\\$&");
  const base = literal(glob, /(?<!\\)[()|"]/g);
  // `[id]` alone is a route's folder. In `*.[jt]s` or `[id].tsx` the brackets may be either, so both are tried.
  const asWritten = literal(base, /(?<!\\)[[\]]/g);
  const withClasses = base.replace(/(?<=^|\/)\[[^/]*\](?=\/|$)/g, (name) => literal(name, /(?<!\\)[[\]]/g));
  // Bundled into this package behind a `require`, so that only a call that needs it pays for its start.
  const picomatch = require("picomatch") as typeof import("picomatch");
  const expressions = [...new Set([asWritten, withClasses])].map((reading) =>
    picomatch.makeRe(reading, { dot: true, noextglob: true, nonegate: true, windows: false, flags: "s" }),
  );
  compiled.set(glob, expressions);
  return expressions;
}
