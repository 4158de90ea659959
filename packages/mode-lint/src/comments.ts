// A linter's own suppression comments are reported to the user. A `nerviz-allow` needs their approval.
import { digestOf } from "@nerviz/basics";
import {
  ask,
  describeFinding,
  type Finding,
  type ProjectContext,
  type Verdict,
  type WriteEvent,
} from "@nerviz/core";
import { addedLines } from "@nerviz/toolchains";
import { exceptionsIn } from "@nerviz/toolchains/exceptions";
import type { Edit } from "./fresh.js";

const SUPPRESSIONS: readonly RegExp[] = [
  /(?:\/\/|\/\*|<!--)\s*((?:es|ox)lint-disable[\w-]*|biome-ignore[\w-]*|@ts-(?:ignore|nocheck)|nolint)\b/,
  /(?:\/\/|#|\/\*)\s*(nosemgrep|ast-grep-ignore)\b/,
  /#\s*(?:ruff: *|flake8: *)?(noqa)\b/i,
  /^#!?\[((?:allow|expect))\(/,
];

export function suppressionsIn({ path, before = "", after = "" }: Edit): Finding[] {
  return addedLines(before, after).flatMap(({ text, line }): Finding[] => {
    const sign = SUPPRESSIONS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
    if (!sign) return [];
    return [
      {
        rule: "suppression",
        severity: "warning",
        path,
        line,
        message: `has a new \`${sign}\`.`,
        fingerprint: digestOf(path + text),
      },
    ];
  });
}

/** `rule` is the id that the comment names. */
export function exceptionsAddedBy({ path, before = "", after = "" }: Edit): Finding[] {
  return addedLines(before, after).flatMap(({ text, line }) =>
    exceptionsIn(text).map(
      (rule): Finding => ({
        rule,
        severity: "error",
        path,
        line,
        message: "has a new `nerviz-allow`.",
        fingerprint: digestOf(`exception ${path} ${rule}`),
      }),
    ),
  );
}

export function askAboutExceptions(
  { path, absolutePath, content }: WriteEvent,
  { read }: ProjectContext,
): Verdict<"ask"> | undefined {
  const findings = exceptionsAddedBy({ path, before: read(absolutePath), after: content });
  if (findings.length === 0) return undefined;
  return ask(
    [
      "This edit switches a rule off for one line. Only the user grants such an exception.",
      ...findings.map(describeFinding),
    ].join("\n"),
    {
      rule: "lint",
      findings,
    },
  );
}
