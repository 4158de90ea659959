// Where the keys of a JSON file stand, or those of the object that a script exports.
import jsTokens from "js-tokens";
import type { LineFinder, Path } from "./places.js";

const OPENERS = "([{";
const CLOSERS = ")]}";
const EXPORT = /^(export default|module \. exports =)( [\w$]+ \()? \{/;
const LONGEST_EXPORT = 7;

interface Token {
  readonly text: string;
  readonly line: number;
}

/** Only what is written out in the literal has a line. A key that is spread in or computed has none. */
export function linesInLiteral(source: string, isScript: boolean): LineFinder {
  const tokens = tokensOf(source);
  const lines = new Map<string, number>();
  const textAt = (index: number): string => tokens[index]?.text ?? "}";

  /** Gives the index after the closing bracket. */
  const read = (open: number, path: Path | undefined): number => {
    const isList = textAt(open) === "[";
    let [at, count, isCounted] = [open + 1, 0, true];
    while (!CLOSERS.includes(textAt(at))) {
      isCounted &&= textAt(at) !== "...";
      const key = isList
        ? isCounted
          ? count++
          : undefined
        : textAt(at + 1) === ":"
          ? textAt(at).replace(/^["']|["']$/g, "")
          : undefined;
      const own = path && key !== undefined ? [...path, key] : undefined;
      if (own) lines.set(JSON.stringify(own), tokens[at]?.line ?? 1);
      const value = isList ? at : at + 2;
      while (textAt(at) !== "," && !CLOSERS.includes(textAt(at)))
        at = OPENERS.includes(textAt(at))
          ? read(at, at === value && textAt(at) !== "(" ? own : undefined)
          : at + 1;
      if (textAt(at) === ",") at++;
    }
    return at + 1;
  };

  const isExport = (_: Token, index: number): boolean =>
    EXPORT.test(
      tokens
        .slice(index, index + LONGEST_EXPORT)
        .map(({ text }) => text)
        .join(" "),
    );
  const start = isScript ? tokens.findIndex(isExport) : 0;
  if (start >= 0)
    read(
      tokens.findIndex(({ text }, index) => index >= start && text === "{"),
      [],
    );
  return (path) => lines.get(JSON.stringify(path));
}

function tokensOf(source: string): Token[] {
  let line = 1;
  return [...jsTokens(source)].flatMap(({ type, value }) => {
    const token = { text: value, line };
    line += value.split("\n").length - 1;
    return /Comment$|WhiteSpace|LineTerminator/.test(type) ? [] : token;
  });
}
