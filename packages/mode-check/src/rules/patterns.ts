import { isBinary } from "@nerviz/basics";
import type { Pattern } from "../options.js";
import type { Violation } from "./violation.js";

/** How far the words around a match are followed. It keeps a minified line cheap. */
const REACH = 100;

/** The message shows the pattern and never the match, which may be a credential. */
export function patternViolations(path: string, text: string, patterns: readonly Pattern[]): Violation[] {
  if (patterns.length === 0 || isBinary(text)) return [];
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return patterns.flatMap(({ forbid, reason }) =>
    forbid.flatMap((rule) => {
      const expression = new RegExp(rule, "g");
      const message = `matches the banned pattern /${rule}/.`;
      return lines.flatMap((source, index) => {
        if (source.search(expression) < 0) return [];
        const line = index + 1;
        const finding = { rule: "pattern", severity: "error", path, line, message, fix: reason } as const;
        return [...source.matchAll(expression)].map((match): Violation => {
          const spelling = wordsAround(match, source);
          return { finding, rule, spelling, meaning: spelling, source: source.slice(0, 5 * REACH) };
        });
      });
    }),
  );
}

/** `process.env.PORT` for a match of `process.env`, so that reading another variable is another violation. */
function wordsAround({ 0: match, index }: RegExpExecArray, line: string): string {
  const end = index + match.length;
  const before = /[\w$.]*$/.exec(line.slice(Math.max(0, index - REACH), index))?.[0];
  const after = /^[\w$.]*/.exec(line.slice(end, end + REACH))?.[0];
  return `${before}${match}${after}`.replace(/[\s"'`]/g, "");
}
