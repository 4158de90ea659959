import { type Line, linesOf } from "./lines.js";

export interface Fence {
  /** What follows the opening marks, such as a language. */
  readonly info: string;
  /** Without the marks. */
  readonly lines: readonly Line[];
}

export function fencesOf(markdown: string): Fence[] {
  const fences: { info: string; lines: Line[] }[] = [];
  let open: string | undefined;
  for (const line of linesOf(markdown)) {
    const [, marks = "", info = ""] = /(`{3,}|~{3,})(.*)/.exec(line.text) ?? [];
    if (line.kind !== "code") open = undefined;
    else if (open === undefined) {
      open = marks;
      fences.push({ info: info.trim(), lines: [] });
    } else if (marks.startsWith(open) && line.text.replace(/[\s>]/g, "") === marks) open = undefined;
    else fences.at(-1)?.lines.push(line);
  }
  return fences;
}
