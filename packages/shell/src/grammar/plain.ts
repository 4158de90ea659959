// Most commands are words, quotes, pipes and lists. Starting the full parser takes longer than all the rest of
// their analysis, so this builds its tree for that subset, and gives up at anything else.

import { among } from "@nerviz/basics";
import type { ParsedScript } from "unbash";
import type { Grammar } from "../findings.js";

export class NotPlain extends Error {}

export const PLAIN_GRAMMAR: Grammar = {
  parse,
  forEachChild: giveUp,
  followInline: giveUp,
  runPowerShell: giveUp,
};

/** An operator, a redirection's operator, or one piece of a word. */
const TOKEN = / *(?:(&&|\|\||[|;])|(\d?)(>>|>&|>)|('[^']*'|"[^"$`\\]*"|[\w@%+=:,./^*~-]+))/gy;
/** As a command's first word, these change how the rest is read. */
const KEYWORDS =
  "if then elif else fi for select while until do done case esac in function time coproc declare typeset local export readonly alias";

interface Span {
  readonly pos: number;
  end: number;
}

interface Word extends Span {
  readonly type: "Word";
  text: string;
  readonly parts: object[];
}

interface Redirect extends Span {
  readonly type: "Redirect";
  readonly operator: string;
  readonly descriptor: object | undefined;
  target?: Word;
}

type Item = Word | Redirect | { readonly type: "Operator"; readonly operator: string };

function parse(source: string): ParsedScript {
  const commands = split(itemsOf(source), ";").groups.map((statement) => ({
    command: chain("AndOr", "&& ||", statement, (pipeline) => chain("Pipeline", "|", pipeline, commandOf)),
  }));
  // Only what the analysis reads is built. A test holds the two grammars to the same results.
  return { type: "Script", commands } as unknown as ParsedScript;
}

function itemsOf(source: string): Item[] {
  const items: Item[] = [];
  let word: Word | undefined;
  let end = 0;
  for (const [all, operator, digit, arrow, piece] of tokensOf(source)) {
    end += all.length;
    const pos = end - all.trimStart().length;
    const last = items.at(-1);
    if (piece === undefined) {
      // In `a2>x` and `12>x` it takes the whole word to tell whether there is a descriptor.
      if (arrow && word?.end === pos) giveUp();
      const descriptor = digit ? { type: "FileDescriptor", value: Number(digit) } : undefined;
      items.push(
        arrow
          ? { type: "Redirect", pos, end, operator: arrow, descriptor }
          : { type: "Operator", operator: operator ?? "" },
      );
      continue;
    }
    if (word?.end !== pos) {
      word = { type: "Word", pos, end, text: "", parts: [] };
      if (last?.type === "Redirect" && !last.target) last.target = word;
      else items.push(word);
    }
    word.end = end;
    word.text += piece;
    word.parts.push(partOf(piece));
  }
  return items;
}

/** Through `replace`, for which V8 compiles the expression once. A loop over `exec` compiles it twice. */
function tokensOf(source: string): [all: string, ...groups: (string | undefined)[]][] {
  const tokens: [string, ...string[]][] = [];
  const rest = source.replace(TOKEN, (...match) => {
    tokens.push(match);
    return "";
  });
  return rest.replaceAll(" ", "") === "" ? tokens : giveUp();
}

/** With nothing to expand, double quotes are as good as single ones. */
function partOf(piece: string): object {
  return among(`' "`, piece.charAt(0))
    ? { type: "SingleQuoted", value: piece.slice(1, -1) }
    : { type: "Literal", text: piece };
}

function split(items: readonly Item[], at: string): { groups: Item[][]; operators: string[] } {
  const groups: Item[][] = [[]];
  const operators: string[] = [];
  for (const item of items) {
    if (item.type === "Operator" && among(at, item.operator)) groups[operators.push(item.operator)] = [];
    else groups.at(-1)?.push(item);
  }
  return { groups, operators };
}

function chain(
  type: string,
  at: string,
  items: readonly Item[],
  link: (items: readonly Item[]) => object,
): object {
  const { groups, operators } = split(items, at);
  return operators.length === 0 ? link(items) : { type, prefixes: [], commands: groups.map(link), operators };
}

function commandOf([name, ...rest]: readonly Item[]): object {
  if (name?.type !== "Word" || name.text.includes("=") || among(KEYWORDS, name.text)) giveUp();
  const args = rest.filter((item) => item.type === "Word");
  const redirects = rest.filter((item) => item.type === "Redirect");
  const ends = [name, ...args, ...redirects.map(({ target }) => target ?? giveUp())].map(({ end }) => end);
  return {
    type: "Command",
    pos: name.pos,
    end: ends.reduce((a, b) => Math.max(a, b)),
    name,
    prefix: [],
    args,
    redirects,
  };
}

function giveUp(): never {
  throw new NotPlain();
}
