import { lookUp } from "@nerviz/basics";
import type { SyntaxNode, Word, WordPart } from "unbash";
import { forEachChild } from "unbash";
import { glob } from "../glob.js";
import { LIMITS, LimitExceeded } from "../limits.js";
import { escapePattern, hasWildcard } from "../pattern.js";
import { type Arg, hasAny, isKnown, TOO_MANY, UNKNOWN } from "../text.js";
import { expandBraces, type Token } from "./braces.js";
import { expandParameter, parameterValues } from "./parameters.js";
import { runSubstitution } from "./script.js";
import type { Shell } from "./shell.js";
import { scalarOf, withVariable } from "./state.js";

/** A stretch of a word. Bare text is globbed; an expansion's result is split first; a gap ends the field. */
interface Piece {
  readonly text: string;
  readonly as: "quoted" | "bare" | "expanded" | "gap";
}

const TILDES = { "~": "HOME", "~+": "PWD", "~-": "OLDPWD" };

/** The arguments that a word becomes: braces, tilde, expansions, splitting and globs, in bash's order. */
export function expandWord(shell: Shell, word: Word, folders: number): Arg[] {
  const { findings } = shell;
  const written = word.text;
  if (!word.parts && !hasAny(written, "\\~{*?[")) return [{ text: written, written }];
  const tokens = tokensOf(word);
  const hasBraces = tokens.some((token) => typeof token === "string" && token.includes("{"));
  const variants = hasBraces ? expandBraces(tokens, findings) : [tokens];
  if (!variants) {
    runSideEffects(shell, word);
    return [{ text: TOO_MANY, written }];
  }
  return variants
    .flatMap((variant) => fieldsOf(shell, piecesOf(shell, variant)))
    .flatMap((field) => {
      const text = textOf(shell, field);
      const { cwd, options } = shell.state;
      const wild = field.some(({ as, text }) => as !== "quoted" && hasAny(text, "*?["));
      const pattern = wild ? patternOf(field) : "";
      if (!hasWildcard(pattern) || !isKnown(text) || options.includes("noglob")) return { text, written };
      const paths = glob(pattern, findings, { cwd, options, folders });
      if (paths.length === 0 && !options.includes("nullglob")) paths.push(text);
      const everyEntry = pattern === "*" || pattern.endsWith("/*");
      return paths.map((path) => ({ text: path, written, everyEntry }));
    });
}

/** Without splitting or globs, as in an assignment. */
export const expandText = (shell: Shell, word: Word): string =>
  textOf(shell, piecesOf(shell, tokensOf(word)));

export const expandPattern = (shell: Shell, word: Word): string => patternOf(piecesOf(shell, tokensOf(word)));

/** One part of a heredoc. */
export const expandQuoted = (shell: Shell, part: WordPart): string =>
  part.type === "CommandExpansion"
    ? withoutFinalNewlines(runSubstitution(shell, part.script, true))
    : textOf(shell, expandPart(shell, part, true));

/** For what has no value worth knowing: runs its substitutions, and forgets the variables that it assigns. */
export function runSideEffects(shell: Shell, root: SyntaxNode): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ("script" in node) {
      runSubstitution(shell, node.script, node.text.startsWith("`"));
      continue;
    }
    const target =
      (node.type === "ArithmeticBinary" && /^([^=!<>]?|<<|>>)=$/.test(node.operator) && node.left) ||
      (node.type === "ArithmeticUnary" && /\+\+|--/.test(node.operator) && node.operand);
    if (target && target.type === "ArithmeticWord")
      shell.state = withVariable(shell.state, target.value.replace(/\[.*/s, ""), undefined);
    const children: SyntaxNode[] = [];
    forEachChild(node, (child) => void children.unshift(child));
    pending.push(...children);
  }
}

function tokensOf({ parts, text }: Pick<Word, "parts" | "text">): Token[] {
  if (!parts) return [text];
  return parts.flatMap((part): Token | Token[] => {
    if (part.type === "BraceExpansion") return part.parts ? ["{", ...tokensOf(part), "}"] : part.text;
    if (part.type === "Glob" && part.parts && /["'$`]/.test(part.text)) return ["[", ...tokensOf(part), "]"];
    return part.type === "Literal" || part.type === "Glob" ? part.text : part;
  });
}

function piecesOf(shell: Shell, tokens: readonly Token[]): Piece[] {
  return tokens.flatMap((token, index) => {
    if (typeof token !== "string") return expandPart(shell, token, false);
    const tilde = index === 0 && token.includes("~") ? /^(\w+=)?(~[\w+-]*)(\/|$)/.exec(token) : null;
    const next = tokens[1];
    if (!tilde || (!tilde[3] && next && !(typeof next === "string" && next.startsWith("/"))))
      return barePieces(token);
    const [, name = "", prefix = ""] = tilde;
    const home = scalarOf(shell.state, lookUp(TILDES, prefix) ?? prefix);
    return [{ text: name + home, as: "quoted" }, ...barePieces(token.slice(name.length + prefix.length))];
  });
}

function barePieces(source: string): Piece[] {
  if (source && !source.includes("\\")) return [{ text: source, as: "bare" }];
  return source.split(/\\(.)/s).flatMap((text, index): Piece | [] => {
    if (index % 2 === 0) return text ? { text, as: "bare" } : [];
    return text === "\n" ? [] : { text, as: "quoted" };
  });
}

function expandPart(shell: Shell, part: WordPart, quoted: boolean): Piece[] {
  const pieces = (values: readonly string[]): Piece[] =>
    values.flatMap((text, index) => {
      const piece: Piece = { text, as: quoted ? "quoted" : "expanded" };
      return index === 0 ? piece : [{ text: " ", as: "gap" }, piece];
    });
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [{ text: part.value, as: "quoted" }];
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.length > 0
        ? part.parts.flatMap((child) => expandPart(shell, child, true))
        : [{ text: "", as: "quoted" }];
    case "SimpleExpansion":
      return pieces(parameterValues(shell, part.text.slice(1), undefined, quoted));
    case "ParameterExpansion":
      return pieces(shell.findings.nested(() => expandParameter(shell, part, quoted)));
    case "CommandExpansion":
      return pieces([withoutFinalNewlines(runSubstitution(shell, part.script, part.text.startsWith("`")))]);
    default:
      runSideEffects(shell, part);
      return [{ text: part.type === "ProcessSubstitution" ? "/dev/fd/63" : UNKNOWN, as: "quoted" }];
  }
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

function fieldsOf(shell: Shell, pieces: readonly Piece[]): Piece[][] {
  const fields: Piece[][] = [[]];
  const [separators = " \t\n"] = shell.state.variables.get("IFS")?.values ?? [UNKNOWN];
  for (const piece of pieces) {
    if (piece.as === "gap") fields.push([]);
    else if (piece.as !== "expanded") fields.at(-1)?.push(piece);
    else {
      const texts = isKnown(separators)
        ? piece.text.split(new RegExp(`[${separators.replace(/[\\\]^-]/g, "\\$&")}]`))
        : [UNKNOWN];
      shell.findings.spend(texts.length / 50);
      for (const [index, text] of texts.entries()) {
        if (index > 0) fields.push([]);
        if (text) fields.at(-1)?.push({ text, as: "bare" });
      }
    }
  }
  return fields.filter((field) => field.length > 0);
}

function textOf({ findings }: Shell, pieces: readonly Piece[]): string {
  const length = pieces.reduce((sum, { text }) => sum + text.length, 0);
  if (length > LIMITS.characters)
    throw new LimitExceeded(`A word grows beyond ${LIMITS.characters} characters.`);
  findings.spend(0.05 + length / 1000);
  return pieces.map(({ text }) => text).join("");
}

const patternOf = (pieces: readonly Piece[]): string =>
  pieces.map(({ text, as }) => (as === "quoted" ? escapePattern(text) : text)).join("");
