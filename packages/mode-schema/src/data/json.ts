import { lineFinder } from "@nerviz/basics";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { error, type Fault } from "../fault.js";
import { Field, type Parsed, type Steps } from "./field.js";

const STRICT = { disallowComments: true, allowTrailingComma: false };
const LENIENT = { allowTrailingComma: true };

/** Strictly, as the client does. No message quotes the text, which may hold a secret. */
export function readJson(text: string): Parsed {
  try {
    return parse(text);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    return { faults: [error("invalid-json", 1, "The file nests too deeply to be read.", "Flatten it.")] };
  }
}

function parse(text: string): Parsed {
  const lineAt = lineFinder(text);
  const [errors, graveErrors]: [ParseError[], ParseError[]] = [[], []];
  parseTree(text, errors, STRICT);
  const tree = parseTree(text, graveErrors, LENIENT);
  const [first] = [...graveErrors, ...errors];
  const faults = first ? [syntaxFault(first, graveErrors.length > 0, lineAt)] : [];
  if (!tree || graveErrors.length > 0) return { faults };

  const lineOf = (steps: Steps): number => {
    const node = findNodeAtLocation(tree, [...steps]);
    if (!node) return lineOf(steps.slice(0, -1));
    return lineAt((node.parent?.type === "property" ? node.parent : node).offset);
  };
  return { data: new Field(getNodeValue(tree), lineOf), faults: [...faults, ...repeatedKeys(tree, lineAt)] };
}

function syntaxFault(
  { error: code, offset }: ParseError,
  isGrave: boolean,
  lineAt: (offset: number) => number,
): Fault {
  const name = printParseErrorCode(code);
  const extra = name === "InvalidCommentToken" ? "comment" : "trailing comma";
  const cause = isGrave ? name.replace(/\B[A-Z]/g, " $&").toLowerCase() : `a ${extra}`;
  const fix = isGrave ? "Correct the syntax at this line, or just before it." : `Remove the ${extra}.`;
  return error(
    "invalid-json",
    lineAt(offset),
    `The file is not valid JSON (${cause}), so the client ignores all of it.`,
    fix,
  );
}

function repeatedKeys({ type, children = [] }: Node, lineAt: (offset: number) => number): Fault[] {
  const seen = new Map<string, string>();
  const own = (type === "object" ? children : []).flatMap(({ offset, children: [key, value] = [] }) => {
    // Only a lost list or object matters. Texts under a repeated key such as "//" are how people write comments.
    const [earlier, content] = [seen.get(key?.value), value?.children && JSON.stringify(getNodeValue(value))];
    if (content) seen.set(key?.value, content);
    if (earlier === undefined || earlier === content) return [];
    const message = `\`${key?.value}\` is given twice, and the client keeps only the last.`;
    return error("duplicate-key", lineAt(offset), message, "Merge the two.");
  });
  return [...own, ...children.flatMap((child) => repeatedKeys(child, lineAt))];
}
