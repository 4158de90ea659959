// Imports need no syntax tree. Telling code from comments and strings is enough, and holds for any half-written file.

export interface Token {
  readonly kind: "name" | "string" | "sign";
  /** A string's is without its quotes. */
  readonly text: string;
  readonly offset: number;
  /** Of JavaScript: as it is written, unless it is the text of a template, an element or a regular expression. */
  readonly code?: string;
}

/** What sets a language's tokens apart. An unclosed string or comment must match too. */
export interface Lexicon {
  readonly ignored: readonly RegExp[];
  readonly strings: readonly RegExp[];
}

export const C_COMMENTS = [/\/\/[^\r\n]*/, /\/\*[\s\S]*?(?:\*\/|$)/];
export const QUOTED = ['"', "'"].map(
  (q) => new RegExp(`${q}[^${q}\\\\\\n]*(?:\\\\\\r?[\\s\\S][^${q}\\\\\\n]*)*${q}?`),
);

export function tripleQuoted(quote: string): RegExp {
  return new RegExp(`${quote}{3}(?:[^${quote}\\\\]+|\\\\[\\s\\S]?|${quote}(?!${quote}{2}))*(?:${quote}{3})?`);
}

/** A line's end is a sign, unless the lexicon ignores it. */
export function tokenize(text: string, { ignored, strings }: Lexicon): Token[] {
  const anyOf = (expressions: readonly RegExp[]): string => expressions.map(({ source }) => source).join("|");
  const expression = new RegExp(
    `${anyOf(ignored)}|(${anyOf(strings)})|([\\w$\\u00aa-\\uffff]+)|(\\S|\\n)`,
    "g",
  );
  const tokens: Token[] = [];
  for (const { 1: string, 2: name, 3: sign, index: offset } of text.matchAll(expression)) {
    if (string) tokens.push({ kind: "string", text: string.slice(1, -1), offset });
    else if (name) tokens.push({ kind: "name", text: name, offset });
    else if (sign) tokens.push({ kind: "sign", text: sign, offset });
  }
  return tokens;
}

/** Whether the token is one of these keywords or signs, and no string that only holds one. */
export function is(token: Token | undefined, ...texts: readonly string[]): boolean {
  return token !== undefined && token.kind !== "string" && texts.includes(token.text);
}

/** The segments of `a.b.c` or `a.b.*`, and the index of the token after them. */
export function dottedName(tokens: readonly Token[], start: number): { segments: string[]; end: number } {
  const segments: string[] = [];
  let end = start;
  for (let at = start; tokens[at]?.kind === "name" || is(tokens[at], "*"); at += 2) {
    segments.push(tokens[at]?.text ?? "");
    end = at + 1;
    if (!is(tokens[end], ".")) break;
  }
  return { segments, end };
}
