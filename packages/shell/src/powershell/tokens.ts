import { UNKNOWN } from "../text.js";

export interface Token {
  /** A `word` is one argument, with its quotes. */
  readonly type: "word" | "redirect" | "open" | "close" | "pipe" | "end" | "comma" | "call";
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Undefined when a quote is not closed. */
export function tokenize(source: string): Token[] | undefined {
  const rules: readonly [Token["type"] | "skip", RegExp][] = [
    ["skip", /[^\S\n]+|`\r?\n|<#.*?(?:#>|$)|#[^\n]*/sy],
    ["end", /[;\n]|&&|\|\|/y],
    ["pipe", /\|\s*/y],
    ["redirect", /[1-6*]?>(?:&[12]|>)?/y],
    ["open", /[$@]?\(|@?\{/y],
    ["close", /[)}]/y],
    ["comma", /,\s*/y],
    ["call", /&/y],
    [
      "word",
      /@(['"])\r?\n.*?\n\1@|(?:\$[\w:]+|\$\{[^{}]*\})\s*\+?=|(?:'[^']*'|"(?:`.|[^"`])*"|`.|\$\{[^{}]*\}|(?<=\S)@\{\w*\}|[^\s'"`;|&(){},>])+/sy,
    ],
  ];
  const tokens: Token[] = [];
  for (let start = 0; start < source.length; ) {
    const rule = rules.find(([, pattern]) => {
      pattern.lastIndex = start;
      return pattern.test(source);
    });
    if (!rule) return undefined;
    const [type, { lastIndex: end }] = rule;
    if (type !== "skip") tokens.push({ type, text: source.slice(start, end), start, end });
    start = end;
  }
  return tokens;
}

/** A word's value. `variable` gets names in lower case, without the dollar sign. */
export function wordValue(word: string, variable: (name: string) => string): string {
  const expand = (text: string): string =>
    text.replace(
      /`(.)|\$\{([^{}]*)\}|\$((?:env:)?\w+)|\$\(.*/gis,
      (_, escaped?: string, braced?: string, name = braced) => {
        if (escaped !== undefined) return /[0abefnrtuv]/.test(escaped) ? UNKNOWN : escaped;
        return name === undefined ? UNKNOWN : variable(name.toLowerCase());
      },
    );
  const [, quote, body = ""] = /^@(['"])\r?\n(.*?)\r?\n\1@$/s.exec(word) ?? [];
  if (quote) return quote === "'" ? body : expand(body);
  // A property, an element or splatting.
  if (/^\$\w+[.[]|^@\w/.test(word)) return UNKNOWN;
  return word.replace(
    /'((?:''|[^'])*)'|"((?:`.|""|[^"`])*)"|(?:`.|[^'"])+/gs,
    (bare, single?: string, double?: string) =>
      single === undefined ? expand(double?.replaceAll('""', '"') ?? bare) : single.replaceAll("''", "'"),
  );
}
