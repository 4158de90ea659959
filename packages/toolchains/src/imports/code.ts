import { extname } from "node:path";
import { LEXERS, OTHER_LEXERS } from "../lexers.js";
import { syntaxOf } from "../syntax.js";
import { tokenize } from "./javascript/tokens.js";

/** The text with spaces for its comments and for what its strings hold. In an unknown language all of it is code. */
export function codeOnly(text: string, file: string): string {
  const [syntax, extension] = [syntaxOf(file), extname(file).slice(1).toLowerCase()];
  if (syntax === "javascript") return scriptOnly(text, !/^[cm]?ts$/.test(extension));
  const lexer = syntax ? LEXERS[syntax] : OTHER_LEXERS.find(([names]) => names.includes(extension))?.[1];
  return lexer
    ? text.replace(new RegExp(lexer, "g"), (match, string) => (string ? emptied(match) : blank(match)))
    : text;
}

/** By tokens, since a template and an element hold both text and code. */
function scriptOnly(text: string, jsx: boolean): string {
  const parts: string[] = [];
  let end = 0;
  for (const { kind, offset, code = "" } of tokenize(text, jsx, text.length)) {
    parts.push(blank(text.slice(end, offset)), kind === "string" ? emptied(code) : code);
    end = offset + code.length;
  }
  return parts.join("") + blank(text.slice(end));
}

function emptied(string: string): string {
  return string.slice(0, 1) + blank(string.slice(1, -1)) + string.slice(1).slice(-1);
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}
