import { isBinary, readText } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import { frontmatterOf, hasTitle, type Line, linesOf, type Section, sectionsOf } from "@nerviz/markdown";
import type { Injection } from "./options.js";

const MOST_HEADINGS_SHOWN = 12;

/** What one entry of `inject` hands over. */
export interface Excerpt {
  readonly file: string;
  readonly header: string;
  readonly lines: readonly Line[];
  readonly problems: readonly Problem[];
}

export interface Problem {
  readonly text: string;
  readonly fix: string;
}

export function excerptOf({ file, sections, header, paths }: Injection, context: ProjectContext): Excerpt {
  const { path, absolutePath } = context.locate(file);
  const text = readText(absolutePath);
  const empty = { file: path, header: header ?? `From ${path}:`, lines: [] };
  if (text === undefined || isBinary(text) || text.trim() === "") {
    const fault = text === undefined ? "is missing, or cannot be read" : "holds no text";
    const fix = "Correct the file, or its path in modes.context.inject.";
    return { ...empty, problems: [{ text: `${path} ${fault}.`, fix }] };
  }
  const lines = linesOf(text);
  const body = (): Line[] => lines.slice((frontmatterOf(text)?.bodyLine ?? 1) - 1);
  // The frontmatter of a page that is tied to paths is for tools.
  if (sections.length === 0) return { ...empty, lines: paths ? body() : lines, problems: [] };

  const all = sectionsOf(text);
  const named = (name: string): Section[] => all.filter((section) => hasTitle(section, name));
  return {
    ...empty,
    lines: sections.flatMap(named).flatMap(({ line, lastLine }) => lines.slice(line - 1, lastLine)),
    problems: sections.filter((name) => named(name).length === 0).map((name) => noHeading(path, name, all)),
  };
}

/** A line goes over once, however many entries or nested sections hold it. */
export function withoutRepeats(excerpts: readonly Excerpt[]): Excerpt[] {
  const seen = new Map<string, Set<number>>();
  return excerpts.map((excerpt) => {
    const numbers = seen.get(excerpt.file) ?? new Set();
    seen.set(excerpt.file, numbers);
    return {
      ...excerpt,
      lines: excerpt.lines.filter(({ number }) => !numbers.has(number) && numbers.add(number)),
    };
  });
}

function noHeading(path: string, name: string, all: readonly Section[]): Problem {
  const titles = all.slice(0, MOST_HEADINGS_SHOWN).map(({ title }) => `"${title}"`);
  const known =
    all.length > 0 ? ` It has ${titles.join(", ")}${all.length > titles.length ? " and more" : ""}.` : "";
  return {
    text: `${path} has no heading "${name}".`,
    fix: `Add it, or correct \`sections\` in modes.context.inject.${known}`,
  };
}
