import { readText } from "@nerviz/basics";
import type { Finding, ProjectContext } from "@nerviz/core";
import { hasTitle, proseOf, type Section, sectionsOf } from "@nerviz/markdown";
import type { Options } from "./options.js";

type Cite = NonNullable<Options["cite"]>;

/** A finding with a `path` is about the project's setup, and no fault of the answer. */
export function faultsOfAnswer(answer: string, context: ProjectContext<Options>): Finding[] {
  const { sections, cite } = context.options;
  return context.watched(() => [
    ...faultsOfSections(answer, sections),
    ...(cite ? faultsOfCitations(answer, cite, context) : []),
  ]);
}

function faultsOfSections(answer: string, names: readonly string[]): Finding[] {
  const required = sectionsOf(answer).filter((section) => names.some((name) => isNamed(section, name)));
  // One that is nested in another is not that one's content.
  const isFilled = ({ line, text, body }: Section): boolean => {
    const next = required.find((other) => other.line > line);
    const headingLines = text.split("\n").length - body.split("\n").length;
    return hasContent(body.split("\n").slice(0, next && next.line - line - headingLines));
  };
  return names.flatMap((name): Finding[] => {
    const found = required.filter((section) => isNamed(section, name));
    if (found.some(isFilled)) return [];
    const heading = name.startsWith("#") ? name : `## ${name}`;
    const fault = found[0]
      ? {
          rule: "empty-section",
          line: found[0].line,
          message: `The section "${name}" is empty.`,
          fix: "Fill it in.",
        }
      : {
          rule: "missing-section",
          message: `The section "${name}" is missing.`,
          fix: `Add it under the heading: ${heading}`,
        };
    return [{ severity: "error", ...fault }];
  });
}

/** A model often numbers its headings. */
function isNamed(section: Section, name: string): boolean {
  return [section.title, section.title.replace(/^\d+[.)]\s+/, "")].some((title) =>
    hasTitle({ ...section, title }, name),
  );
}

/** Fences, rules, comments and further headings say nothing by themselves. */
function hasContent(lines: readonly string[]): boolean {
  const text = lines.join("\n").replace(/<!--[\s\S]*?-->/g, "");
  return text.split("\n").some((line) => !/^(|```.*|~~~.*|#{1,6} .*|[-*_>]+|\.\.\.|…)$/.test(line.trim()));
}

/** What stands in a code fence is output, and cites nothing. */
function faultsOfCitations(answer: string, cite: Cite, { locate }: ProjectContext): Finding[] {
  const { path, absolutePath } = locate(cite.file);
  const rules = readText(absolutePath);
  if (rules === undefined) {
    const message = "The file of rules cannot be read, so no citation was checked.";
    return [
      {
        rule: "no-rules",
        severity: "error",
        path,
        message,
        fix: "Create it, or correct modes.proof.cite.file.",
      },
    ];
  }
  const known = new Set(idsIn(rules, cite));
  const unknown = new Map<string, number>();
  for (const { number, text } of proseOf(answer)) {
    for (const id of idsIn(text, cite)) if (!known.has(id) && !unknown.has(id)) unknown.set(id, number);
  }
  return [...unknown].map(([id, line]) => ({
    rule: "unknown-rule",
    severity: "error",
    line,
    message: `${id} is cited, but ${path} has no such rule.`,
    fix: "Cite only the rules in that file.",
  }));
}

/** Whole words only: `PR12` does not hold `R12`. */
export function idsIn(text: string, { pattern }: Cite): string[] {
  return text.match(new RegExp(`(?<![A-Za-z0-9])(?:${pattern})(?![A-Za-z0-9])`, "g")) ?? [];
}
