// What an answer presents as printed, and whether it was.
import { stripVTControlCharacters } from "node:util";
import { shortened } from "@nerviz/basics/wording";
import type { Finding } from "@nerviz/core";
import { contentLines, fencesOf, hasTitle, proseOf, sectionsNamed } from "@nerviz/markdown";

const PROMPT = /^(\$|%|>>>|❯|PS[^>]*>|[A-Z]:\\[^>]*>|(\(\S+\) )?[\w.-]+@[\w.-]+\S*[$#%])( |$)/;
/** `…`, `[...]`, `[… 12 more lines]`. */
const CUT = /[[(][^[\]()]{0,20}(?:\.{3}|…|truncated|omitted|snip)[^[\]()]{0,30}[\])]|\.{3}|…/;
/** A fence that names a language holds the code that was run. */
const LANGUAGE =
  /^(py(thon)?3?|[cm]?[jt]sx?|(java|type)script|java|kotlin|go|rust|ruby|php|c|cpp|csharp|swift|sql|diff)\b/i;

export interface Quoted {
  readonly heading: string;
  readonly line: number;
  readonly lines: readonly { readonly number: number; readonly text: string }[];
}

/** With no lines for a section that shows no output. */
export function quotedIn(answer: string, headings: readonly string[]): Quoted[] {
  const fences = fencesOf(answer).filter(({ info }) => !LANGUAGE.test(info));
  const between = (first: number, last: number): Quoted["lines"] =>
    fences
      .flatMap(({ lines }) => lines)
      .filter(({ number, text }) => number > first && number <= last && isOutput(text));
  return headings.flatMap((heading) => {
    const sections = sectionsNamed(answer, [heading]).flatMap(({ line, lastLine, body }) => {
      const [fenced, [only, ...more]] = [between(line, lastLine), contentLines(body)];
      if (only === undefined) return [];
      // A single line under the heading needs no fence.
      return {
        heading,
        line,
        lines: fenced.length > 0 || more.length > 0 ? fenced : [{ number: line + 1, text: unwrapped(only) }],
      };
    });
    // The same as a label: "**Real output:** 42", or with a fence below it.
    const labelled = proseOf(answer).flatMap(({ number, text }) => {
      const [, title = "", rest = ""] = /^[\s*_-]*([^:#]{1,80}):[*_]*(.*)/.exec(text) ?? [];
      if (!hasTitle({ title, level: 0 }, heading)) return [];
      const below =
        fences
          .find(({ lines }) => (lines[0]?.number ?? 0) > number)
          ?.lines.filter((each) => isOutput(each.text)) ?? [];
      return { heading, line: number, lines: rest.trim() ? [{ number, text: unwrapped(rest) }] : below };
    });
    return [...sections, ...labelled];
  });
}

export function faultsOfOutput(quoted: readonly Quoted[], printed: readonly string[]): Finding[] {
  const lines = new Set(
    printed.flatMap((text) =>
      stripVTControlCharacters(text)
        .split(/[\r\n]/)
        .map(plain),
    ),
  );
  const wasPrinted = (text: string): boolean => {
    const parts = text.split(CUT).map((part) => part.trim());
    return lines.has(text) || (parts.length > 1 && [...lines].some((line) => holdsInOrder(line, parts)));
  };
  return quoted.flatMap(({ heading, line, lines: own }): Finding[] =>
    own.length === 0
      ? [
          {
            rule: "no-output",
            severity: "error",
            line,
            message: `The section "${heading}" shows no output.`,
            fix: "Run the code, and copy what it prints into a code fence with no language.",
          },
        ]
      : own
          .filter(({ text }) => !wasPrinted(plain(text)))
          .map(({ number, text }) => ({
            rule: "invented-output",
            severity: "error",
            line: number,
            message: `No command of this turn printed: ${shortened(text.trim(), 160)}`,
            fix: "Copy the real output into a code fence, with […] for a cut.",
          })),
  );
}

function isOutput(text: string): boolean {
  return !PROMPT.test(text.trim()) && text.replace(CUT, "").trim() !== "";
}

/** The first part starts the line, and the last ends it. Where the cut is at an end, that part is empty. */
function holdsInOrder(line: string, parts: readonly string[]): boolean {
  let next = 0;
  const isThere = (part: string): boolean => {
    const found = line.indexOf(part, next);
    next = found + part.length;
    return found >= 0;
  };
  return line.startsWith(parts[0] ?? "") && line.endsWith(parts.at(-1) ?? "") && parts.every(isThere);
}

function unwrapped(text: string): string {
  return text.trim().replace(/^`+([^`]*)`+\.?$/, "$1");
}

function plain(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim();
}
