// Frontmatter as the client reads it, which is not as YAML would.

import { lineFinder } from "@nerviz/basics";
import { frontmatterOf, proseOf } from "@nerviz/markdown";
import { repaired } from "@nerviz/markdown/fields";
import { type Document, isMap, isScalar, isSeq } from "yaml";
import { error, type Fault, warning } from "../fault.js";
import { Field, type Parsed, type Steps } from "./field.js";
import { parseYaml } from "./yaml.js";

const OPENING = /^---[ \t]*\n/;
const REAL_KEY = /^(name|description|paths|model|tools|allowed-tools|argument-hint):/;
const LATEST_STRAY_LINE = 8;

/** `text` has LF line ends. A file with no frontmatter has empty data. */
export function readFrontmatter(text: string): Parsed {
  if (/^---[ \t]*\r/.test(text))
    return broken(1, "The frontmatter's lines end in CR alone", "Save the file with LF line ends.");
  if (!OPENING.test(text)) return misplaced(text) ?? { data: new Field({}, () => 1), faults: [] };
  // The client ends the block at the first three dashes, wherever they stand.
  const end = text.indexOf("---", 3);
  if (end < 0) return broken(1, "The frontmatter is never closed", "End it with a line of `---`.");
  if (text[end - 1] !== "\n" && frontmatterOf(text))
    return broken(
      lineFinder(text)(end),
      "The frontmatter has `---` inside a line, which ends it early",
      "Remove those dashes.",
    );
  // The opening line stays, empty, so that line numbers hold.
  return readYaml(text.slice(text.indexOf("\n"), end));
}

function readYaml(yaml: string): Parsed {
  const strict = parseYaml(yaml);
  const source = strict.problem ? repaired(yaml) : yaml;
  const parsed = source === yaml ? strict : parseYaml(source);
  const lineAt = lineFinder(source);
  if (parsed.problem) {
    const { offset, cause } = parsed.problem;
    const fix = "Put a value that holds `: ` or spans lines in quotes, or in an indented block after `|`.";
    return broken(lineAt(offset), `The frontmatter is not valid YAML (${cause})`, fix);
  }
  const { document, value } = parsed;
  const data = new Field(value ?? {}, (steps) => lineAt(offsetOf(document.contents, steps) ?? 0));
  if (!data.isObject)
    return broken(
      2,
      "The frontmatter has no keys",
      "Write each line as `key: value`, with a space after the colon.",
    );
  return { data, faults: cutByComment(document, data) };
}

function offsetOf(node: unknown, [step, ...rest]: Steps): number | undefined {
  if (step === undefined) return undefined;
  const pair = isMap(node)
    ? node.items.findLast(({ key }) => isScalar(key) && String(key.value) === step)
    : undefined;
  const value = isSeq(node) && typeof step === "number" ? node.items[step] : pair?.value;
  const start = (pair?.key ?? value) as { readonly range?: readonly number[] } | undefined;
  return offsetOf(value, rest) ?? start?.range?.[0];
}

function cutByComment(document: Document, data: Field): Fault[] {
  const node = document.get("description", true);
  if (!isScalar(node) || node.type !== "PLAIN" || !/^\S/.test(node.comment ?? "")) return [];
  const message = "`description` ends at its `#`, which starts a comment.";
  return [warning("cut-description", data.get("description").line, message, "Put the value in quotes.")];
}

function misplaced(text: string): Parsed | undefined {
  const lines = proseOf(text.split("\n", LATEST_STRAY_LINE).join("\n"));
  const opening = lines.find(
    (line, index) => line.text.trim() === "---" && REAL_KEY.test(lines[index + 1]?.text ?? ""),
  );
  return (
    opening &&
    broken(
      opening.number,
      "The frontmatter does not start the file",
      "Remove all that stands before its first `---`.",
    )
  );
}

function broken(line: number, cause: string, fix: string): Parsed {
  return { faults: [error("invalid-frontmatter", line, `${cause}.`, fix)] };
}
