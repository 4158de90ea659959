// Which language a file is in, and where that language has its comments and strings.
import { posix } from "node:path";
import { among } from "@nerviz/basics";

/** Files that the same runners can run. */
const EXTENSIONS = {
  c: "c h cc cpp cxx hpp hh",
  dart: "dart",
  dotnet: "cs fs fsx",
  elixir: "ex exs",
  go: "go",
  javascript: "js mjs cjs jsx ts mts cts tsx",
  jvm: "java kt scala groovy",
  lua: "lua",
  perl: "pl pm",
  php: "php",
  powershell: "ps1",
  python: "py pyw",
  r: "r",
  ruby: "rb",
  rust: "rs",
  shell: "sh bash zsh",
  swift: "swift",
} as const;

export type Syntax = keyof typeof EXTENSIONS;

export function syntaxOf(file: string): Syntax | undefined {
  const extension = posix.extname(file).slice(1).toLowerCase();
  return (Object.keys(EXTENSIONS) as Syntax[]).find((name) => among(EXTENSIONS[name], extension));
}
