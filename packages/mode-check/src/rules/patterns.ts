import { isBinary, once } from "@nerviz/basics";
import { codeOnly } from "@nerviz/toolchains/imports";
import type { Pattern } from "../options.js";
import type { Violation } from "./violation.js";

const NEARBY_LINES = 3;
/** How far the words around a match are followed. It keeps a minified line cheap. */
const REACH = 100;

/** The message shows the pattern and never the match, which may be a credential. */
export function patternViolations(path: string, text: string, patterns: readonly Pattern[]): Violation[] {
  if (patterns.length === 0 || isBinary(text)) return [];
  const linesOf = (whole: string): string[] => whole.replace(/\r?\n$/, "").split(/\r?\n/);
  const [lines, code] = [linesOf(text), once(() => linesOf(codeOnly(text, path)))];
  return patterns.flatMap(({ id, forbid, where, unless = [], within = NEARBY_LINES, reason }) => {
    const excuses = unless.map((source) => new RegExp(source));
    const excusing = once(() =>
      lines.flatMap((line, index) => (excuses.some((each) => each.test(line)) ? index : [])),
    );
    return forbid.flatMap((rule) => {
      const expression = new RegExp(rule, "g");
      const message = `matches the banned pattern /${rule}/${unless.map((each) => `, with no /${each}/ nearby`).join("")}.`;
      return (where === "code" ? code() : lines).flatMap((judged, index) => {
        if (judged.search(expression) < 0 || excusing().some((other) => Math.abs(other - index) <= within))
          return [];
        const finding = { rule: id, severity: "error", path, line: index + 1, message, fix: reason } as const;
        const source = lines[index]?.slice(0, 5 * REACH) ?? "";
        return [...judged.matchAll(expression)].map((match): Violation => {
          const spelling = wordsAround(match, judged);
          return { finding, rule: `${id} ${rule}`, spelling, meaning: spelling, source };
        });
      });
    });
  });
}

/** `process.env.PORT` for a match of `process.env`, so that reading another variable is another violation. */
function wordsAround({ 0: match, index }: RegExpExecArray, line: string): string {
  const end = index + match.length;
  const before = /[\w$.]*$/.exec(line.slice(Math.max(0, index - REACH), index))?.[0];
  const after = /^[\w$.]*/.exec(line.slice(end, end + REACH))?.[0];
  return `${before}${match}${after}`.replace(/[\s"'`]/g, "");
}
