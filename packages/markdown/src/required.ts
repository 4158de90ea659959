// The sections that a config demands of a text.
import { hasTitle, type Section, sectionsOf } from "./sections.js";

export interface Lack {
  readonly name: string;
  /** Of its heading, if the section is there but empty. */
  readonly line: number | undefined;
}

export function lackingSections(markdown: string, names: readonly string[]): Lack[] {
  const required = sectionsNamed(markdown, names);
  // One that is nested in another is not that one's content.
  const isFilled = ({ line, text, body }: Section): boolean => {
    const next = required.find((other) => other.line > line);
    const headingLines = text.split("\n").length - body.split("\n").length;
    return (
      contentLines(
        body
          .split("\n")
          .slice(0, next && next.line - line - headingLines)
          .join("\n"),
      ).length > 0
    );
  };
  return names.flatMap((name) => {
    const found = required.filter((section) => isNamed(section, name));
    return found.some(isFilled) ? [] : { name, line: found[0]?.line };
  });
}

export function sectionsNamed(markdown: string, names: readonly string[]): Section[] {
  return sectionsOf(markdown).filter((section) => names.some((name) => isNamed(section, name)));
}

/** The lines that say something. Fences, rules, comments and further headings do not. */
export function contentLines(body: string): string[] {
  return body
    .replace(/<!--[\s\S]*?-->/g, "")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !/^(|```.*|~~~.*|#{1,6} .*|[-*_>]+|\.\.\.|…)$/.test(line));
}

/** A model often numbers its headings. */
function isNamed(section: Section, name: string): boolean {
  return [section.title, section.title.replace(/^\d+[.)]\s+/, "")].some((title) =>
    hasTitle({ ...section, title }, name),
  );
}
