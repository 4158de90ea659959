import { dirname, join } from "node:path";
import type { Import, ImportReader } from "./reader.js";
import type { Sources } from "./sources.js";
import {
  C_COMMENTS,
  dottedName,
  is,
  type Lexicon,
  QUOTED,
  type Token,
  tokenize,
  tripleQuoted,
} from "./tokens.js";

const LEXICON: Lexicon = { ignored: [...C_COMMENTS, /\n/], strings: [tripleQuoted('"'), ...QUOTED] };
const TOP_LEVEL_DOMAIN = /^(com|org|net|dev|edu|gov|[a-z]{2})$/;

type Name = readonly string[];

export const java: ImportReader = { separator: ".", importsOf };

function importsOf(text: string, file: string, sources: Sources): Import[] {
  const tokens = tokenize(text, LEXICON);
  const standsAlone = (_: Token, index: number): boolean =>
    !is(tokens[index - 1], ".") && !is(tokens[index + 1], ".");
  const variables = new Set(
    tokens.filter(standsAlone).flatMap(({ kind, text: word }) => (kind === "name" ? word : [])),
  );
  const imports: Import[] = [];
  let ownPackage: Name = [];
  const add = (name: Name, { offset }: Token): void => {
    const specifier = name.join(".");
    imports.push({
      specifier,
      offset,
      names: [specifier],
      files: () => filesOf(name, ownPackage, file, sources),
    });
  };
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Token;
    const isStatement = is(token, "import", "package");
    const hasModifier = is(tokens[index + 1], "static", "module") && tokens[index + 2]?.kind === "name";
    const start = isStatement ? index + (hasModifier ? 2 : 1) : index;
    const { segments, end } = dottedName(tokens, start);
    if (is(token, "package")) ownPackage = segments;
    else if (isStatement && segments.length > 0) add(segments, token);
    else if (segments.length > 1 && startsWithPackage(segments, tokens, index, variables))
      add(segments.slice(0, segments.findIndex(isTypeName) + 1), token);
    index = Math.max(end, index + 1);
  }
  return imports;
}

function isTypeName(segment: string): boolean {
  return /^[A-Z]/.test(segment);
}

/** `java.util.List` against `order.status.PAID` and `client.Send()`, which only the naming conventions tell apart. */
function startsWithPackage(
  name: Name,
  tokens: readonly Token[],
  start: number,
  variables: ReadonlySet<string>,
): boolean {
  const at = name.findIndex(isTypeName);
  const [before, after] = [tokens[start - 1], tokens[start + 2 * at + 1]];
  if (at < 1 || is(before, ".") || is(tokens[start], "this", "super")) return false;
  if (is(before, "new", "@", "extends", "implements", "throws")) return true;
  if (is(after, "(")) return false;
  if (/[a-z]/.test(name[at] ?? "")) return true;
  return at > 1 && !variables.has(name[0] ?? "");
}

function filesOf(name: Name, ownPackage: Name, file: string, sources: Sources): string[] {
  if (name[0] === "java") return [];
  const at = name.findIndex(isTypeName);
  const [folders, type] = [name.slice(0, at), name.at(at)];
  const ownRoot = join(dirname(file), ...ownPackage.map(() => ".."));
  const fileIn = (root: string): string => join(root, ...folders, `${type}.java`);
  if (sources.isFile(fileIn(ownRoot))) return [fileIn(ownRoot)];

  const places = [...new Set([ownRoot, ...sources.once(sourceRoots, sources.root)])].map(fileIn);
  const written = places.find((place) => sources.isFile(place));
  if (written) return [written];
  const inPackage = places.filter((place) => sources.namesIn(dirname(place), "file").length > 0);
  if (inPackage.length > 0) return inPackage.slice(0, 1);
  return isNeighbour(folders, ownPackage) ? [fileIn(ownRoot)] : [];
}

/** A package that is yet to be written is the project's if it starts as the importer's does: `com.acme.shop`. */
function isNeighbour(name: Name, ownPackage: Name): boolean {
  const shared = TOP_LEVEL_DOMAIN.test(name[0] ?? "") ? (ownPackage.length > 3 ? 3 : 2) : 1;
  return (
    ownPackage.length >= shared && ownPackage.slice(0, shared).every((segment, at) => segment === name[at])
  );
}

/** `src/main/java` and its like, in each Maven or Gradle module. */
function sourceRoots(_root: string, sources: Sources): string[] {
  return sources
    .moduleFolders()
    .map((module) => join(module, "src"))
    .filter((src) => sources.isFolder(src))
    .flatMap((src) => sources.namesIn(src, "folder").map((set) => join(src, set, "java")))
    .filter((root) => sources.isFolder(root))
    .sort((a, b) => Number(b.endsWith(join("main", "java"))) - Number(a.endsWith(join("main", "java"))));
}
