// Edits to JSON text that leave every other byte alone. jsonc-parser's own `modify` reformats the
// neighbouring lines. Removing what was appended gives back the text as it was.
import { getNodeValue, type Node } from "jsonc-parser";

/** With ordinary prototypes, which a comparison minds. */
export function plainValue(node: Node): unknown {
  return JSON.parse(JSON.stringify(getNodeValue(node)));
}

export function isAlone(node: Node): boolean {
  return containerOf(node)?.children?.length === 1;
}

/** The last of a repeated key, as JSON.parse has it. */
export function childOf(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** Adds an element to an array or, given a key, a property to an object. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const { newline, unit } = styleOf(text);
  const outer = indentAt(text, container.offset);
  const last = container.children?.at(-1);
  const startsOwnLine = last && text.slice(container.offset, last.offset).includes("\n");
  const indent = startsOwnLine ? indentAt(text, last.offset) : outer + unit;
  const item = `${newline}${indent}${key === undefined ? "" : `${JSON.stringify(key)}: `}${render(text, value, indent)}`;
  if (last) return splice(text, endOf(last), endOf(last), `,${item}`);
  return splice(text, container.offset + 1, container.offset + 1, `${item}${newline}${outer}`);
}

export function replace(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
}

/** Takes an element out of its array, or a value and its key out of their object. */
export function remove(text: string, node: Node): string {
  const item = node.parent?.type === "property" ? node.parent : node;
  const container = item.parent as Node;
  const siblings = container.children ?? [];
  const [before, after] = [siblings[siblings.indexOf(item) - 1], siblings[siblings.indexOf(item) + 1]];
  if (before) return splice(text, endOf(before), endOf(item), "");
  if (after) return splice(text, item.offset, after.offset, "");
  const closing = styleOf(text).newline + indentAt(text, container.offset);
  return splice(
    text,
    container.offset + 1,
    endOf(item) + (text.startsWith(closing, endOf(item)) ? closing.length : 0),
    "",
  );
}

/** The same, but a list or object that holds nothing else goes too. */
export function removeWithHolder(text: string, node: Node): string {
  return remove(text, isAlone(node) ? (containerOf(node) as Node) : node);
}

function containerOf({ parent }: Node): Node | undefined {
  return parent?.type === "property" ? parent.parent : parent;
}

function render(text: string, value: unknown, indent: string): string {
  const { newline, unit } = styleOf(text);
  // A list of one string stays on its line, as the usual formatters would leave it.
  const json = JSON.stringify(value, null, unit).replace(/\[\n\s*("[^\n]*")\n\s*\]/g, "[$1]");
  return json.replaceAll("\n", newline + indent);
}

function styleOf(text: string): { newline: string; unit: string } {
  return { newline: text.includes("\r\n") ? "\r\n" : "\n", unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
