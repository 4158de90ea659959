import { join } from "node:path";
import { lineAt, readText } from "@nerviz/basics";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { ProjectError } from "./problems.js";

export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return (
    typeof value === "object" &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value))
  );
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
  const line = lineAt(text, first?.offset ?? 0);
  const cause = first
    ? printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()
    : "it is empty";
  throw new ProjectError(`${name}:${line}: not valid JSON (${cause}). Correct it, and try again.`);
}
