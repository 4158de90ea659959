import { withLf } from "@nerviz/basics";
import type { Change } from "@nerviz/core";
import { sourceOf } from "../disk.js";
import { type Language, languageOf } from "../languages/table.js";

const STRING = String.raw`"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\\n])*'`;
/** A regular expression is taken as a string, since it may hold `//`. */
const SCRIPT_STRING = `${STRING}|${String.raw`\x60(?:\\[\s\S]|[^\x60\\])*\x60|(?<=[(,=:&|?!] ?)/(?![/*])(?:\\.|\[[^\]\n]*\]|[^/\\\n])+/`}`;
/** Not those that a compiler obeys. */
const SLASHES = String.raw`//(?!go:|/ <reference)[^\n]*|/\*[\s\S]*?\*/`;
const HASH = String.raw`(?<![^\s])#(?![!\[])[^\n]*`;
const TRIPLE = String.raw`(?:"""[\s\S]*?"""|'''[\s\S]*?''')`;
const DOCSTRING = String.raw`(?<=(?:^|:[ \t]*\n|^(?:#[^\n]*\n)+)\s*)[rR]?${TRIPLE}(?=[ \t]*(?:\n|$))`;

/** Each match of this pattern is a string, in the first group, or else a comment. */
const lexer = (comments: string, strings: string): string => `${comments}|(${strings})`;
const C_LIKE = lexer(SLASHES, `${TRIPLE}|${STRING}`);
const WITH_BACKTICKS = lexer(SLASHES, SCRIPT_STRING);
const WITH_HASHES = lexer(HASH, STRING);

const LEXERS: Partial<Record<Language, string>> = {
  c: C_LIKE,
  dart: C_LIKE,
  dotnet: C_LIKE,
  jvm: C_LIKE,
  php: C_LIKE,
  rust: C_LIKE,
  swift: C_LIKE,
  go: WITH_BACKTICKS,
  javascript: WITH_BACKTICKS,
  python: lexer(`${HASH}|(?=[rR"'])${DOCSTRING}`, `${TRIPLE}|${STRING}`),
  elixir: WITH_HASHES,
  perl: WITH_HASHES,
  powershell: WITH_HASHES,
  r: WITH_HASHES,
  ruby: WITH_HASHES,
  shell: WITH_HASHES,
};

/** A text without its comments, docstrings and blank lines. A doctest is code. */
export function codeIn(text: string, file: string): string {
  const language = languageOf(file);
  const pattern = language && LEXERS[language];
  const source = withLf(text);
  const hasExamples = file.endsWith(".rs") && /^\s*\/\/[/!] *```/m.test(source);
  if (!pattern || hasExamples) return source;
  const kept = (match: string, string?: string): string =>
    string === undefined ? (match.includes(">>>") ? match : "") : string.replaceAll("\n", "\\n");
  return source
    .replace(new RegExp(pattern, "g"), kept)
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join("\n");
}

export async function changesOnlyComments({ absolutePath, previous }: Change): Promise<boolean> {
  const [before, now] = [await previous(), sourceOf(absolutePath)];
  return (
    before !== undefined && now !== undefined && codeIn(before, absolutePath) === codeIn(now, absolutePath)
  );
}
