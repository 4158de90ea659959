import { type Fields, fieldsOf, readText } from "@nerviz/basics";
import { type ParseError, parse } from "jsonc-parser";
import { placesFor } from "../../places.js";
import type { Sources } from "../sources.js";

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
