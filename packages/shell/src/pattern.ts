import { lookUp } from "@nerviz/basics";

const CLASSES = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  space: "\\s",
  blank: " \\t",
  xdigit: "0-9a-fA-F",
};

/** In a pattern, a backslash makes the next character plain. */
export const escapePattern = (text: string): string => text.replace(/[\\*?[\]]/g, "\\$&");

export const unescapePattern = (pattern: string): string => pattern.replace(/\\(.)/gs, "$1");

export function hasWildcard(pattern: string): boolean {
  const bare = pattern.includes("\\") ? pattern.replace(/\\./gs, "_") : pattern;
  const bracket = bare.indexOf("[");
  return bare.includes("*") || bare.includes("?") || (bracket >= 0 && bare.lastIndexOf("]") > bracket + 1);
}

/** Matches whole texts against a shell pattern. Unlike a regular expression, many stars cannot make it slow. */
export function matcher(pattern: string): (text: string) => boolean {
  const steps = (pattern.match(/\\.|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,200}\]|./gsu) ?? []).map(stepOf);
  return (text) => {
    const characters = [...text];
    let at = 0;
    let step = 0;
    let star: { step: number; at: number } | undefined;
    while (at < characters.length) {
      const test = steps[step];
      if (test === "*") star = { step: ++step, at };
      else if (test?.(characters[at] as string)) [at, step] = [at + 1, step + 1];
      else if (star) [at, step] = [++star.at, star.step];
      else return false;
    }
    return steps.slice(step).every((test) => test === "*");
  };
}

function stepOf(token: string): "*" | ((character: string) => boolean) {
  if (token === "*") return token;
  if (token === "?") return () => true;
  if (token.length < 3 || !token.startsWith("[")) return (character) => character === unescapePattern(token);
  const members = token
    .slice(1, -1)
    .replace(/^!/, "^")
    .replace(/\[:(\w+):\]|\\?[[\]]/g, (found, name?: string) =>
      name ? (lookUp(CLASSES, name) ?? "") : `\\${found.at(-1)}`,
    );
  try {
    const set = new RegExp(`[${members}]`);
    return (character) => set.test(character);
  } catch {
    // A range that runs backwards matches nothing.
    return () => false;
  }
}
