import { proseOf } from "./lines.js";

export interface Checkbox {
  /** From 1. */
  readonly line: number;
  readonly checked: boolean;
  /** The rest of its line. */
  readonly text: string;
}

/** Text from a web page has no-break spaces. */
const CHECKBOX = /^[\s>]*(?:[-*+]|\d+[.)])\s+\[([\sxX])\](?=\s|$)/;

/** The task list's items, outside code fences and comments. */
export function checkboxesOf(markdown: string): Checkbox[] {
  return proseOf(markdown).flatMap(({ number, text }) => {
    const box = CHECKBOX.exec(text);
    return box
      ? { line: number, checked: /x/i.test(box[1] ?? ""), text: text.slice(box[0].length).trim() }
      : [];
  });
}
