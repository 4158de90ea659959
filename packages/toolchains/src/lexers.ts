// Where each language has its comments and its strings.
import type { Syntax } from "./syntax.js";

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

export const LEXERS: Partial<Record<Syntax, string>> = {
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

/** By extension, for files that no runner runs. */
export const OTHER_LEXERS: readonly (readonly [extensions: readonly string[], lexer: string])[] = [
  [["kts", "gradle", "scss", "less", "proto", "prisma"], C_LIKE],
  [["vue", "svelte", "astro"], lexer(String.raw`${SLASHES}|<!--[\s\S]*?-->`, SCRIPT_STRING)],
  [["css"], lexer(String.raw`/\*[\s\S]*?\*/`, STRING)],
  [["sql"], lexer(String.raw`--[^\n]*|/\*[\s\S]*?\*/`, "'[^']*'")],
  [["pyi", "toml", "tf", "yaml", "yml"], WITH_HASHES],
];
