import { ProjectError } from "@nerviz/basics/problems";
import { isMap, isNode, LineCounter, parseDocument, visit } from "yaml";
import type { LineFinder } from "./config/places.js";

/** The fix for what the faulty line shows. The first that fits is given. */
const FIXES: readonly (readonly [sign: RegExp, fix: string])[] = [
  [/^ *\t/, "Indent with spaces."],
  [/[\s,[][*!]/, "Put quotes around a glob that starts with * or !."],
  [/^/, "Correct it, and try again."],
];

/** A fault is reported with its line. */
export function parseYaml(saved: string, name: string): { data: unknown; lineOf: LineFinder } {
  const text = saved.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { merge: true, lineCounter, prettyErrors: false });
  const refuse = (offset: number, cause: string): never => {
    const { line } = lineCounter.linePos(offset);
    const [, fix] = FIXES.find(([sign]) => sign.test(text.split("\n")[line - 1] ?? "")) ?? [];
    throw new ProjectError(`${name}:${line}: not valid YAML (${cause}). ${fix}`);
  };
  for (const { pos, message } of [...document.errors, ...document.warnings]) refuse(pos[0], message);
  // A bare `**/*.md` parses as an alias, and would fail only later, with no line.
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) refuse(alias.range?.[0] ?? 0, `*${alias.source} names no anchor`);
    },
  });
  const lineOf: LineFinder = (path) => {
    const holder = document.getIn(path.slice(0, -1), true);
    const pair = isMap(holder) ? holder.items.find(({ key }) => String(key) === path.at(-1)) : undefined;
    const node = pair ? pair.key : document.getIn(path, true);
    return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined;
  };
  return { data: document.toJS(), lineOf };
}
