// Finds tests by their first lines and their indentation, which holds in any language and for a half-written file.
import type { Dialect } from "./dialects.js";
import { codeLines } from "./sign.js";

export interface Test {
  readonly path: string;
  readonly name: string;
  /** With the annotations above it. */
  readonly lines: readonly string[];
  /** Those of its body. */
  readonly words: ReadonlySet<string>;
  readonly dialect: Dialect;
}

export interface Outline {
  readonly tests: readonly Test[];
  /** The lines that belong to no test. */
  readonly rest: readonly string[];
}

const ANNOTATION = /^\s*(@|#\[)/;
const CLOSER = /^\s*[)\]}{`]/;

export function outlineOf(path: string, text: string | undefined, dialect: Dialect): Outline {
  const lines = codeLines(text);
  const [tests, rest]: [Test[], string[]] = [[], []];
  for (let at = 0; at < lines.length; ) {
    let header = at;
    while (ANNOTATION.test(lines[header] ?? "") && !dialect.header.test(lines[header] ?? ""))
      header = endOf(header, lines);
    const found = dialect.header.exec(lines[header] ?? "");
    const isTest = found && (dialect.annotation?.test(lines.slice(at, header + 1).join()) ?? true);
    const end = isTest ? endOf(header, lines) : Math.max(header, at + 1);
    const own = lines.slice(at, end);
    at = end;
    if (!isTest) {
      rest.push(...own);
      continue;
    }
    // The name of a table's test follows the table.
    const name = found[1] ?? /(?:^[^(]*|[)`])\(\s*["'`](.*?)["'`],/.exec(own.join(" "))?.[1] ?? "";
    tests.push({
      path,
      name,
      lines: own,
      words: new Set(wordsIn(own.join("\n").replace(name, ""))),
      dialect,
    });
  }
  return { tests, rest };
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\d_$]+/gu) ?? [];
}

function endOf(start: number, lines: readonly string[]): number {
  const depthOf = (line = ""): number => line.length - line.trimStart().length;
  const depth = depthOf(lines[start]);
  let [end, isInText] = [start + 1, false];
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    // A text of several lines keeps to no indentation.
    if ((lines[end - 1]?.match(/"""|'''|(?<!\\)`/g)?.length ?? 0) % 2 === 1) isInText = !isInText;
    if (!isInText && (depthOf(line) < depth || (depthOf(line) === depth && !CLOSER.test(line)))) break;
  }
  return end;
}
