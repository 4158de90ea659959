// Compose's own dialect, which the dotenv package does not read: it interpolates, and escapes differ.
import { readFileSync } from "node:fs";
import { lineFinder, readText } from "@nerviz/basics";
import { InvalidFile } from "./document.js";
import { interpolate, type Variables } from "./interpolate.js";

const BLANK = /[\s\x85]+|#[^\n]*/y;
const NAME =
  /(?:export\s+)?([\p{L}\p{N}_.[\]-]*(?:\t+[\p{L}\p{N}_.[\]-]+)*)[^\S\n]*(?:([=:])[^\S\n]*|\n|$)/uy;
const VALUE = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(?!["'])([^\n]*)/sy;
const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  $: "$$",
  '"': '"',
  "\\": "\\",
};

/** The variables of an environment, and the files that they may come from. */
export interface Scope {
  readonly variables: Variables;
  readonly files: readonly string[];
  /** Kept for later, since it counts only where there is a stack. */
  readonly fault?: InvalidFile;
}

export interface EnvFile {
  readonly file: string;
  /** With `format: raw`, a value is all that follows the `=`. */
  readonly isRaw?: boolean;
}

/** What is set already wins over the files. */
export function withEnvFiles(outer: Scope, files: readonly string[]): Scope {
  const values = new Map<string, string>();
  const faults = files.map((file) => readEnvFile({ file }, outer.variables, values));
  return {
    variables: (name) => outer.variables(name) ?? values.get(name),
    files: [...outer.files, ...files],
    fault: outer.fault ?? faults.find(Boolean),
  };
}

/** Adds to `values`, up to the first fault. A missing file sets nothing. No fault quotes the text, which may be secret. */
export function readEnvFile(
  { file, isRaw }: EnvFile,
  outer: Variables,
  values: Map<string, string>,
): InvalidFile | undefined {
  const text = readText(file);
  if (!text) return undefined;
  if (readFileSync(file).readUInt8() >= 0xfe)
    return new InvalidFile("The file is saved as UTF-16.", "Save it as UTF-8.", { file });
  if (isRaw) {
    for (const [, name = "", value = ""] of text.matchAll(/^[ \t]*([^\s#=]+)=(.*)/gm))
      values.set(name, value);
    return undefined;
  }
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return match;
  };
  const fault = (message: string, fix: string): InvalidFile =>
    new InvalidFile(message, fix, { file, line: lineFinder(text)(at) });
  while (at < text.length) {
    if (take(BLANK)) continue;
    const [, name, sign] = take(NAME) ?? [];
    if (name === undefined)
      return fault("This line is not `NAME=value`.", "Correct it, or start it with `#`.");
    const quoted = sign ? take(VALUE) : undefined;
    if (quoted === null) return fault("A quote is never closed.", "Close it, or remove it.");
    const value = quoted ? resolved(quoted, (each) => outer(each) ?? values.get(each)) : outer(name);
    if (value !== undefined) values.set(name, value);
  }
  return undefined;
}

function resolved([, doubleQuoted, singleQuoted, bare = ""]: RegExpExecArray, variables: Variables): string {
  const template =
    doubleQuoted?.replace(/\\(.)/g, (written, letter: string) => ESCAPES[letter] ?? written) ??
    bare.replace(/ #.*/s, "").trimEnd();
  return singleQuoted?.replaceAll("\\'", "'") ?? interpolate(template, variables);
}
