// Compose's YAML parser takes some things that the standard forbids. This rewrites them, and keeps each line's number.
import { CST, Lexer } from "yaml";

const DEPTH: Readonly<Record<string, number>> = { "[": 1, "{": 1, "]": -1, "}": -1 };
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

interface Lexeme {
  readonly source: string;
  readonly offset: number;
  readonly type: ReturnType<typeof CST.tokenType>;
}

export function relaxed(text: string): string {
  let [result, rest] = ["", text];
  for (let next = nextRewrite(rest); next; next = nextRewrite(rest)) {
    const [start, end, replacement] = next;
    result += rest.slice(0, start) + replacement;
    rest = rest.slice(end);
  }
  return result + rest;
}

function nextRewrite(text: string): [start: number, end: number, replacement: string] | undefined {
  let done = 0;
  for (const { source, offset, type } of lexemesOf(text)) {
    if (offset < done) continue;
    // To the standard, the colon of `*alias: value` is a part of the name.
    if (type === "alias" && source.endsWith(":"))
      return [offset, offset + source.length, `${source.slice(0, -1)} :`];
    if (!/quoted|flow-(map|seq)-start/.test(type ?? "")) continue;
    const lexemes = valueAtStartOf(text.slice(offset));
    const written = lexemes.map((each) => each.source).join("");
    done = offset + written.length;
    // A bare dash is a word in brackets, and lines in brackets or quotes need no indentation.
    const words = lexemes.map((each) => (each.type === "seq-item-ind" ? '"-"' : each.source)).join("");
    if (words === written && !written.includes("\n")) continue;
    const column = offset - text.lastIndexOf("\n", offset);
    return [offset, done, words.replaceAll("\n", `\n${" ".repeat(column)}`)];
  }
  return undefined;
}

/** With no parent, a value may be indented in any way. */
function valueAtStartOf(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let depth = 0;
  for (const lexeme of lexemesOf(text)) {
    lexemes.push(lexeme);
    depth += Object.hasOwn(DEPTH, lexeme.source) ? (DEPTH[lexeme.source] ?? 0) : 0;
    if (depth === 0) break;
  }
  return lexemes;
}

function* lexemesOf(text: string): Generator<Lexeme> {
  let [offset, isScalar] = [0, false];
  for (const source of new Lexer().lex(text)) {
    if (isScalar || !MARKS.includes(source)) {
      yield { source, offset, type: isScalar ? "scalar" : CST.tokenType(source) };
      offset += source.length;
    }
    isScalar = !isScalar && source === CST.SCALAR;
  }
}
