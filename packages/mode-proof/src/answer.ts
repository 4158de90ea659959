import { plural } from "@nerviz/basics/wording";
import type { Finding, ProjectContext } from "@nerviz/core";
import { lackingSections, proseOf, sectionsOf } from "@nerviz/markdown";
import type { Options, Profile } from "./options.js";

type Cite = NonNullable<Options["cite"]>;

/** A finding with a `path` is about the project's setup, and no fault of the answer. */
export function faultsOfAnswer(
  answer: string,
  { sections }: Profile,
  context: ProjectContext<Options>,
): Finding[] {
  const { cite } = context.options;
  const rules = cite && context.read(cite.file);
  return context.watched(() => [
    ...faultsOfSections(answer, [...sections, ...(cite && rules ? sectionsAddedBy(rules, cite) : [])]),
    ...(cite ? faultsOfCitations(answer, rules, cite) : []),
  ]);
}

/** A rule asks for one with a line `Section: Trade-offs`. A candidate or an inferred rule binds nobody yet. */
function sectionsAddedBy(rules: string, cite: Cite): string[] {
  return sectionsOf(rules)
    .filter(
      ({ title, body }) =>
        idsIn(title, cite).length > 0 && !/:[*_` ]*(candidate|inferred)[*_`. ]*$/im.test(body),
    )
    .flatMap(({ body }) =>
      Array.from(body.matchAll(/^[-* ]*Section:\** *(\S.*)/gm), ([, name = ""]) => name.trim()),
    );
}

function faultsOfSections(answer: string, names: readonly string[]): Finding[] {
  return lackingSections(answer, names).map(({ name, line }) =>
    line
      ? {
          rule: "empty-section",
          severity: "error",
          line,
          message: `The section "${name}" is empty.`,
          fix: "Fill it in.",
        }
      : {
          rule: "missing-section",
          severity: "error",
          message: `The section "${name}" is missing.`,
          fix: `Add it under the heading: ${name.startsWith("#") ? name : `## ${name}`}`,
        },
  );
}

/** What stands in a code fence is output, and cites nothing. */
function faultsOfCitations(answer: string, rules: string | undefined, cite: Cite): Finding[] {
  const path = cite.file;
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
  const lines = new Map(
    proseOf(answer)
      .flatMap(({ number, text }) => idsIn(text, cite).map((id) => [id, number] as const))
      .reverse(),
  );
  const unknown = [...lines].reverse().filter(([id]) => !known.has(id));
  const faults = unknown.map(
    ([id, line]): Finding => ({
      rule: "unknown-rule",
      severity: "error",
      line,
      message: `${id} is cited, but ${path} has no such rule.`,
      fix: "Cite only the rules in that file.",
    }),
  );
  // No answer can cite more rules than there are.
  const due = Math.min(cite.atLeast, known.size);
  return lines.size - unknown.length >= due
    ? faults
    : [
        ...faults,
        {
          rule: "too-few-rules",
          severity: "error",
          message: `It must cite at least ${plural(due, "rule")} of ${path}.`,
          fix: "Name by its id each rule that you followed.",
        },
      ];
}

/** Whole words only: `PR12` does not hold `R12`. */
export function idsIn(text: string, { pattern }: Cite): string[] {
  return text.match(new RegExp(`(?<![A-Za-z0-9])(?:${pattern})(?![A-Za-z0-9])`, "g")) ?? [];
}
