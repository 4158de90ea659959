import { posix } from "node:path";
import { type Syntax, syntaxOf } from "@nerviz/toolchains/syntax";
import { sourceOf } from "../disk.js";

/** Only these are code: a gate must not ask for a run that it cannot see. */
export type Language = Syntax;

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
  if (posix.extname(file)) return syntaxOf(file);
  const shebang = /^#!.*/.exec(sourceOf(file) ?? "")?.[0] ?? "";
  return SHEBANGS.find(([pattern]) => pattern.test(shebang))?.[1];
}
