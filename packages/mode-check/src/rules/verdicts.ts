import { digestOf, groupBy } from "@nerviz/basics";
import { firstOf } from "@nerviz/basics/wording";
import { block, type Context, describeFinding, type Finding, type Verdict } from "@nerviz/core";
import { warnOnce } from "../wording.js";
import { type Checker, findingsOf } from "./checker.js";
import type { Violation } from "./violation.js";

const WAYS_FORWARD = {
  import:
    "Move the code, not the rule: put it where this import is allowed, or depend on an interface instead.",
  pattern: "Change the code, not the rule.",
};

/** A formatter may rewrite the line, so the fingerprint leaves it out. */
export function marked(violation: Violation): Violation {
  const { finding, rule, spelling } = violation;
  return {
    ...violation,
    finding: { ...finding, fingerprint: digestOf(`${rule} ${finding.path} ${spelling}`) },
  };
}

/** One for each rule, since each has a verdict of its own. */
export function refusals(opening: string, violations: readonly Violation[]): Verdict<"block">[] {
  return byRule(violations, false, (rule, findings, lines, isImport) =>
    block(
      [
        opening,
        lines,
        `${WAYS_FORWARD[isImport ? "import" : "pattern"]} If the rule is wrong, tell the user.`,
      ].join("\n"),
      { rule, findings },
    ),
  );
}

/** For the violations that a new `nerviz-allow` comment excuses. */
export function exceptions<Answer>(
  violations: readonly Violation[],
  answer: (text: string, grounds: { rule: string; findings: Finding[] }) => Answer,
): Answer[] {
  return byRule(violations, true, (rule, findings, lines) =>
    answer(`A \`nerviz-allow\` comment makes a new exception here, which only the user grants:\n${lines}`, {
      rule,
      findings,
    }),
  );
}

export function doubtsOf(checker: Checker, { store }: Context): Verdict<"warn">[] {
  return checker.doubts().flatMap((doubt) => warnOnce(store, `${doubt.path}`, describeFinding(doubt)));
}

function byRule<Answer>(
  violations: readonly Violation[],
  areExcused: boolean,
  answer: (rule: string, findings: Finding[], lines: string, isImport: boolean) => Answer,
): Answer[] {
  const wanted = violations.filter(({ isExcused = false }) => isExcused === areExcused).map(marked);
  return [...groupBy(wanted, ({ finding }) => finding.rule)].map(([rule, own]) => {
    const findings = [...groupBy(own, ({ finding }) => finding.path).values()].flatMap(findingsOf);
    const lines = firstOf([...new Set(findings.map(describeFinding))]).join("\n");
    return answer(
      rule,
      findings,
      lines,
      own.some(({ isImport }) => isImport),
    );
  });
}
