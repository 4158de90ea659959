import { digestOf, withLf } from "@nerviz/basics";
import type { Change } from "@nerviz/core";
import { LEXERS } from "@nerviz/toolchains/lexers";
import { sourceOf } from "../disk.js";
import { languageOf } from "../languages/table.js";

/** A text without its comments, docstrings and blank lines. A doctest is code. */
export function codeIn(text: string, file: string): string {
  const language = languageOf(file);
  const pattern = language && LEXERS[language];
  const source = withLf(text);
  const hasExamples = file.endsWith(".rs") && /^\s*\/\/[/!] *```/m.test(source);
  if (!pattern || hasExamples) return source;
  const kept = (match: string, string?: string): string =>
    string === undefined ? (match.includes(">>>") ? match : "") : string.replaceAll("\n", "\\n");
  return source
    .replace(new RegExp(pattern, "g"), kept)
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join("\n");
}

/** Comments make no difference to it. Nothing for a file that is empty, or cannot be read. */
export function contentDigest(file: string): string | undefined {
  const source = sourceOf(file);
  return source ? digestOf(codeIn(source, file)) : undefined;
}

export async function changesOnlyComments({ absolutePath, previous }: Change): Promise<boolean> {
  const [before, now] = [await previous(), sourceOf(absolutePath)];
  return (
    before !== undefined && now !== undefined && codeIn(before, absolutePath) === codeIn(now, absolutePath)
  );
}
