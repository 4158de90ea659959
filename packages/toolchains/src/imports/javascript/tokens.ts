import jsTokens from "js-tokens";
import type { Token } from "../tokens.js";

/** `("a")` after its keyword. */
const LOOKAHEAD = 3;

const KINDS: Readonly<Record<string, Token["kind"] | "ignored">> = {
  IdentifierName: "name",
  StringLiteral: "string",
  NoSubstitutionTemplate: "string",
  WhiteSpace: "ignored",
  LineTerminatorSequence: "ignored",
  MultiLineComment: "ignored",
  SingleLineComment: "ignored",
};

const TEXTS = /^(Template|JSX(Text|String)|RegularExpression)/;

/** A place outside every element and template, and how many tokens come before it. */
interface Restart {
  readonly offset: number;
  readonly tokens: number;
}

/**
 * With JSX on, js-tokens takes the `<` of `<T>(x: T) => x` for a tag, and the code after it for text. So a tag
 * that turns out to be no valid element is blanked, and reading resumes. The same mends a half-written one.
 * Reading may end a few tokens after `lastWanted`, an offset.
 */
export function tokenize(text: string, jsx: boolean, lastWanted: number): Token[] {
  const tokens: Token[] = [];
  let [source, start] = [text, 0];
  for (;;) {
    const { invalid, restart } = readUntilInvalid(source, start, { jsx, lastWanted }, tokens);
    if (invalid === undefined) return tokens;
    const end = endOfTypeArguments(source, invalid);
    source = source.slice(0, invalid).padEnd(end) + source.slice(end);
    start = restart.offset;
    tokens.length = restart.tokens;
  }
}

/** Adds to `tokens`. `invalid` is the offset of the innermost element that was open when it stopped. */
function readUntilInvalid(
  source: string,
  start: number,
  { jsx, lastWanted }: { jsx: boolean; lastWanted: number },
  tokens: Token[],
): { invalid: number | undefined; restart: Restart } {
  const elements: number[] = [];
  let restart: Restart = { offset: start, tokens: tokens.length };
  let [offset, templates, previous, isClosing] = [start, 0, "", false];
  for (const { type, value } of jsTokens(source.slice(start), { jsx: jsx as true })) {
    if (type === "JSXInvalid" && elements.length > 0) break;
    if (elements.length === 0 && offset > lastWanted && (tokens.at(-LOOKAHEAD)?.offset ?? -1) > lastWanted)
      break;
    const opens = type === "TemplateHead" || (type === "JSXPunctuator" && value === "<");
    if (opens && elements.length + templates === 0) restart = { offset, tokens: tokens.length };
    if (type === "TemplateHead") templates++;
    if (type === "TemplateTail") templates--;
    if (type === "JSXPunctuator") {
      if (value === "<") elements.push(offset);
      // `</a>` is no element of its own. It and `<a/>` each close one.
      if ((value === "/" && previous === "<") || (value === ">" && isClosing)) elements.pop();
      isClosing = value === "/" || (isClosing && value !== ">");
    }
    const kind = KINDS[type] ?? "sign";
    if (kind !== "ignored") {
      previous = value;
      // A sign's text is compared with keywords, so that of JSX must not look like one.
      const text = kind === "string" ? value.slice(1, -1) : type.startsWith("JSX") ? "" : value;
      tokens.push({ kind, text, offset, code: TEXTS.test(type) ? undefined : value });
    }
    offset += value.length;
  }
  return { invalid: elements.at(-1), restart };
}

/** For `<List<Row> rows={rows} />`, where all of `<Row>` must go. Elsewhere only the sign does. */
function endOfTypeArguments(source: string, start: number): number {
  if (!/<[\w$.]+$/.test(source.slice(Math.max(0, start - 100), start))) return start + 1;
  let depth = 0;
  for (const { 0: sign, index } of source.slice(start).matchAll(/=>|[<>]/g)) {
    if (sign !== "=>") depth += sign === "<" ? 1 : -1;
    if (depth === 0) return start + index + 1;
  }
  return start + 1;
}
