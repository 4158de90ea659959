import { extname, join } from "node:path";
import { type Fields, fieldsOf, readText } from "@nerviz/basics";
import { type ParseError, parse } from "jsonc-parser";
import type { Sources } from "../sources.js";

export const SCRIPT_EXTENSIONS: readonly string[] = [
  ".ts",
  ".tsx",
  ".mts",
  ".cts",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
];
const IMPLIED = [...SCRIPT_EXTENSIONS, ".d.ts", ".json", ".vue"];
/** TypeScript is imported by the name of its output. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

/** The files that an import of this path may load, in the order in which they are tried. */
export function placesFor(path: string): string[] {
  const extension = extname(path);
  const sources = SOURCES[extension]?.map((source) => path.slice(0, -extension.length) + source);
  return (
    sources ?? [path, ...[path, join(path, "index")].flatMap((stem) => IMPLIED.map((each) => stem + each))]
  );
}

export function fileAt(path: string, sources: Sources): string | undefined {
  return placesFor(path).find((place) => sources.isFile(place));
}

/** As much as can be made out. Empty for a file that is not there. */
export function readJson(file: string, sources: Sources): Fields {
  const errors: ParseError[] = [];
  const data = parse(readText(file) ?? "", errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) sources.doubts.set(file, "is not valid JSON");
  return fieldsOf(data);
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}
