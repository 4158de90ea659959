import { posix } from "node:path";
import { among } from "@nerviz/basics";
import { sourceOf } from "../disk.js";

/** Files that the same runners can run. Only these are code: a gate must not ask for a run that it cannot see. */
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

export type Language = keyof typeof EXTENSIONS;

const SHEBANGS: readonly (readonly [RegExp, Language])[] = [
  [/\b(ba|z|da|k)?sh\b/, "shell"],
  [/\bpython|\buv run\b/, "python"],
  [/\b(node|tsx|deno|bun)\b/, "javascript"],
  [/\bruby\b/, "ruby"],
  [/\bperl\b/, "perl"],
  [/\bphp\b/, "php"],
];

/** By its extension or, where it has none, by its `#!` line. */
export function languageOf(file: string): Language | undefined {
  const extension = posix.extname(file).slice(1).toLowerCase();
  if (extension)
    return (Object.keys(EXTENSIONS) as Language[]).find((name) => among(EXTENSIONS[name], extension));
  const shebang = /^#!.*/.exec(sourceOf(file) ?? "")?.[0] ?? "";
  return SHEBANGS.find(([pattern]) => pattern.test(shebang))?.[1];
}
