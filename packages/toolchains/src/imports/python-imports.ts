import { dottedName, is, type Lexicon, QUOTED, type Token, tokenize, tripleQuoted } from "./tokens.js";

const LEXICON: Lexicon = {
  ignored: [/#[^\r\n]*/, /\\\r?\n/],
  strings: [tripleQuoted('"'), tripleQuoted("'"), ...QUOTED],
};

/** `from ..a.b import c` has two dots, the module `a.b` and the member `c`. */
export interface PythonImport {
  readonly dots: number;
  readonly module: readonly string[];
  readonly member?: string;
  readonly offset: number;
}

export function readImports(text: string): PythonImport[] {
  const tokens = tokenize(text, LEXICON);
  return tokens.flatMap((token, index): PythonImport[] => {
    const { offset } = token;
    if (is(token, "import_module", "__import__")) return dynamicImport(tokens, index);
    if (!is(token, "import", "from") || (index > 0 && !is(tokens[index - 1], "\n", ";", ":"))) return [];
    if (is(token, "import"))
      return namesFrom(tokens, index + 1).map((module) => ({ dots: 0, module, offset }));

    let dots = 0;
    while (is(tokens[index + 1 + dots], ".")) dots++;
    const start = index + 1 + dots;
    const { segments: module, end } = is(tokens[start], "import")
      ? { segments: [], end: start }
      : dottedName(tokens, start);
    if (!is(tokens[end], "import")) return [];
    const members = namesFrom(tokens, end + 1).map(([name]) => (name === "*" ? undefined : name));
    return (members.length > 0 ? members : [undefined]).map((member) => ({ dots, module, member, offset }));
  });
}

/** `a.b as c, d`, which may span lines in brackets. */
function namesFrom(tokens: readonly Token[], start: number): string[][] {
  const names: string[][] = [];
  const hasBrackets = is(tokens[start], "(");
  let at = hasBrackets ? start : start - 1;
  do {
    at++;
    while (hasBrackets && is(tokens[at], "\n")) at++;
    const { segments, end } = dottedName(tokens, at);
    if (segments.length === 0) break;
    names.push(segments);
    at = is(tokens[end], "as") ? end + 2 : end;
    while (hasBrackets && is(tokens[at], "\n")) at++;
  } while (is(tokens[at], ","));
  return names;
}

/** `importlib.import_module("a.b")`. A relative name is taken to start at the file's own package. */
function dynamicImport(tokens: readonly Token[], index: number): PythonImport[] {
  const [open, name, end] = tokens.slice(index + 1, index + 6).filter((token) => !is(token, "\n"));
  const [, dots = "", module] = (name?.kind === "string" && /^(\.*)(\w[\w.]*)$/.exec(name.text)) || [];
  if (!is(open, "(") || !is(end, ")", ",") || !name || module === undefined) return [];
  return [{ dots: dots.length, module: module.split(".").filter(Boolean), offset: name.offset }];
}
