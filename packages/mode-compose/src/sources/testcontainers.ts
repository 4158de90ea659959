// The images that tests start through Testcontainers, on the JVM, in TypeScript and in Python.

import { lineFinder } from "@nerviz/basics";
import type { Place } from "../problem.js";
import { type Image, parseImage } from "../rules/images.js";
import { isCode, withoutComments } from "./code.js";

const CLUE = /Container\b|DockerImageName|:tc:/;
const LIBRARY = /testcontainers|DockerImageName|GenericContainer/i;
/** A call, its first argument or its `image`, and what may follow to complete the tag. */
const CALL =
  /(?:Container(?:<[^<>()]{0,80}>)?|(?<!SubstituteFor\(\s*)DockerImageName\s*\.parse)\(\s*(?:(?:[^()]{0,300},\s*)?image\s*=\s*)?(?:f?["'`]([^"'`\s]+)["'`]|([\w.]+)(?=\s*[,)]))(\s*[+%.]|\s*\)\s*\.withTag\(\s*(?:"([^"]*)"\s*\))?)?/g;
const URL = /\b(?:jdbc|r2dbc):tc:(\w+):([\w.-]+):\/\//g;
const URL_IMAGES: Readonly<Record<string, string>> = {
  postgresql: "postgres",
  postgis: "postgis/postgis",
  pgvector: "pgvector/pgvector",
  sqlserver: "mcr.microsoft.com/mssql/server",
};

export type ImageUse = Image & Place;

export function mayUseImages(file: string): boolean {
  return isCode(file) || /(^|[\\/])application[^\\/]*\.(ya?ml|properties)$/.test(file);
}

export function imageUsesIn(source: string, file: string): ImageUse[] {
  if (!mayUseImages(file) || !CLUE.test(source)) return [];
  const text = isCode(file) ? withoutComments(source, file) : source.replace(/(^|[ \t])#.*/gm, "");
  const at = (index: number): Place => ({ file, line: lineFinder(text)(index) });
  const urls = [...text.matchAll(URL)].map(({ 1: kind = "", 2: tag, index }) => ({
    repository: URL_IMAGES[kind] ?? kind,
    tag,
    ...at(index),
  }));
  const isLibraryNamed = LIBRARY.test(text);
  const calls = [...text.matchAll(CALL)].flatMap(({ 1: literal, 2: name = "", 3: sequel, 4: tag, index }) => {
    const reference = literal ?? constantIn(text, name);
    // Other libraries have containers too, but theirs take no tag.
    if (!reference || !(isLibraryNamed || reference.includes(":"))) return [];
    return { ...parseImage(reference), ...(sequel && { tag }), ...at(index) };
  });
  return [...calls, ...urls];
}

function constantIn(text: string, name: string): string | undefined {
  const declaration = String.raw`\b${name.split(".").at(-1)}\s*(?::\s*\w+\s*)?=\s*f?["'\x60]([^"'\x60\s]+)["'\x60](?!\s*[+%])`;
  return new RegExp(declaration).exec(text)?.[1];
}
