// Compose's own dialect, which the dotenv package does not read: it interpolates, and escapes differ.
import { readText } from "@nerviz/basics";
import { interpolate, type Variables } from "./interpolate.js";

const ASSIGNMENT =
  /^[ \t]*(?:export[ \t]+)?([\w.[\]-]+)[ \t]*[=:][ \t]*(?:"((?:[^"\\]|\\[\s\S])*)"|'((?:[^'\\]|\\[\s\S])*)'|(.*))/gm;
const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  r: "\r",
  t: "\t",
  $: "$$",
  '"': '"',
  "\\": "\\",
};

/** The variables of an environment, and the files that they may come from. */
export interface Scope {
  readonly variables: Variables;
  readonly files: readonly string[];
}

/** What is set already wins over the files. A file that is missing sets nothing. */
export function withEnvFiles(outer: Scope, files: readonly string[]): Scope {
  const values = new Map<string, string>();
  const variables: Variables = (name) => outer.variables(name) ?? values.get(name);
  for (const file of files) {
    for (const [name, value] of parseEnvFile(readText(file) ?? "", variables)) values.set(name, value);
  }
  return { variables, files: [...outer.files, ...files] };
}

export function parseEnvFile(text: string, outer: Variables): Map<string, string> {
  const values = new Map<string, string>();
  const variables: Variables = (name) => outer(name) ?? values.get(name);
  for (const [, name = "", doubleQuoted, singleQuoted, bare = ""] of text.matchAll(ASSIGNMENT)) {
    const template =
      doubleQuoted?.replace(/\\(.)/g, (written, letter: string) => ESCAPES[letter] ?? written) ??
      bare.replace(/ #.*/, "").trimEnd();
    values.set(name, singleQuoted?.replaceAll("\\'", "'") ?? interpolate(template, variables));
  }
  return values;
}
