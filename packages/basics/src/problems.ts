import { join } from "node:path";
import { distance } from "fastest-levenshtein";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { readText } from "./files.js";
import { lineFinder } from "./text.js";

/** A fault in the user's project, not in Nerviz. Each problem names its place, its cause and its fix. */
export class ProjectError extends Error {
  override readonly name = "ProjectError";

  constructor(...problems: string[]) {
    super(problems.join("\n"));
  }
}

export function throwIfAny(problems: readonly string[]): void {
  if (problems.length > 0) throw new ProjectError(...problems);
}

/** The valid spelling that the word is most likely a slip for. */
export function nearest(word: string, valid: readonly string[]): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const away = (candidate: string): number => distance(plain(word), plain(candidate));
  const [best] = valid.toSorted((a, b) => away(a) - away(b));
  return best !== undefined && away(best) <= Math.max(2, word.length / 3) ? best : undefined;
}

export function suggest(word: string, valid: readonly string[]): string {
  const best = nearest(word, valid);
  if (best !== undefined) return `Did you mean "${best}"?`;
  return valid.length > 0 ? `Choose from: ${valid.join(", ")}.` : "Remove it.";
}

/** Nothing for a file that is missing or blank. */
export function readJsonFile(root: string, name: string): unknown {
  const text = readText(join(root, name));
  return text?.trim() ? getNodeValue(parseJsonTree(text, name, "lenient")) : undefined;
}

/** `lenient` takes comments and trailing commas. A fault is reported with its line. */
export function parseJsonTree(text: string, name: string, strictness: "strict" | "lenient"): Node {
  const errors: ParseError[] = [];
  const isLenient = strictness === "lenient";
  const tree = parseTree(text, errors, { allowTrailingComma: isLenient, disallowComments: !isLenient });
  const [first] = errors;
  if (tree && !first) return tree;
  const line = lineFinder(text)(first?.offset ?? 0);
  const cause = first
    ? printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()
    : "it is empty";
  throw new ProjectError(`${name}:${line}: not valid JSON (${cause}). Correct it, and try again.`);
}
