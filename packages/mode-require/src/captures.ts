import { matchesGlobs } from "@nerviz/core";
import { CAPTURE } from "./options.js";

export type Captures = Readonly<Record<string, string>>;

/** What each `{name}` stands for, if the path matches the globs. A name takes a segment, or a part of one. */
export function capturesOf(path: string, globs: readonly string[]): Captures | undefined {
  for (const glob of globs.filter((each) => !each.startsWith("!"))) {
    const captures = glob.match(CAPTURE) ? expressionFor(glob).exec(path.normalize())?.groups : {};
    if (captures && matchesGlobs(path, filled(globs, captures))) return { ...captures };
  }
  return globs.every((glob) => glob.startsWith("!")) && matchesGlobs(path, globs) ? {} : undefined;
}

export function filled(globs: readonly string[], captures: Captures): string[] {
  return globs.map((glob) =>
    glob.replace(CAPTURE, (_, name) => captures[name]?.replace(/[[\]{}*?]/g, "\\$&") ?? "*"),
  );
}

/** Loose about all but the names: the glob itself has the last word. */
function expressionFor(glob: string): RegExp {
  const seen = new Set<string>();
  const parts = glob
    .normalize()
    .replace(/^\.\/|\/$/g, "")
    .replace(/\{(\w+)\}|\{[^}]*\}|\*\*\/?|\[[^\]]*\]|[*?]|[^\w/]/g, (part, name) => {
      if (name) return seen.has(name) ? `\\k<${name}>` : seen.add(name) && `(?<${name}>[^/]+)`;
      if (part.startsWith("**")) return part === "**" ? ".*" : "(?:.*/)?";
      return /^[{[*?]./.test(`${part}.`) ? "[^/]*?" : `\\${part}`;
    });
  return new RegExp(`^${parts}(?:/|$)`, "i");
}
