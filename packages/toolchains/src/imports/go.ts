import { dirname, join } from "node:path";
import { foldersUpFrom, readText } from "@nerviz/basics";
import type { ImportReader } from "./reader.js";
import type { Sources } from "./sources.js";
import { C_COMMENTS, is, type Lexicon, QUOTED, type Token, tokenize } from "./tokens.js";

const LEXICON: Lexicon = { ignored: [...C_COMMENTS, /\n/], strings: [/`[^`]*`?/, ...QUOTED] };

export const go: ImportReader = {
  separator: "/",
  importsOf: (text, file, sources) =>
    importedPaths(tokenize(text, LEXICON)).map(({ text: specifier, offset }) => ({
      specifier,
      offset,
      names: [specifier],
      files: () => packageFolders(specifier, dirname(file), sources).map((folder) => join(folder, "*.go")),
    })),
};

function importedPaths(tokens: readonly Token[]): Token[] {
  const paths: Token[] = [];
  let within: "one" | "group" | undefined;
  for (const [index, token] of tokens.entries()) {
    if (is(token, "import")) within = is(tokens[index + 1], "(") ? "group" : "one";
    else if (is(token, ")", "func", "type", "var", "const")) within = undefined;
    else if (within && token.kind === "string") {
      paths.push(token);
      if (within === "one") within = undefined;
    }
  }
  return paths;
}

/** Of the modules whose path it starts with, the longest holds it. */
export function packageFolders(specifier: string, from: string, sources: Sources): string[] {
  if (/^\.\.?(\/|$)/.test(specifier)) return [join(from, specifier)];
  return [...foldersUpFrom(from), ...sources.once(moduleFolders, sources.root)]
    .map((folder) => ({ folder, path: sources.once(modulePathOf, folder) }))
    .filter(({ path }) => path !== "" && `${specifier}/`.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length)
    .slice(0, 1)
    .map(({ folder, path }) => join(folder, specifier.slice(path.length)));
}

function moduleFolders(_root: string, sources: Sources): string[] {
  return sources.moduleFolders().filter((folder) => sources.isFile(join(folder, "go.mod")));
}

function modulePathOf(folder: string): string {
  return readText(join(folder, "go.mod"))?.match(/^\s*module\s+"?([^\s"]+)/m)?.[1] ?? "";
}
