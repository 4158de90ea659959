import { shortened } from "@nerviz/basics/wording";
import type { Evidence } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { maskSecrets } from "@nerviz/secrets";
import type { Breach } from "./breaches.js";
import { isSeenIn, judgesOf } from "./stateless.js";

const MOST_EXAMPLES = 5;

export interface RuleScore {
  readonly id: string;
  readonly mode: string;
  /** In how many commits or calls. */
  broken: number;
  readonly examples: { readonly where: string; readonly text: string }[];
}

/** How today's rules fare on the past. */
export class Score {
  total = 0;
  /** The rules that this evidence says nothing about. */
  readonly unjudged: { readonly id: string; readonly mode: string }[];
  readonly failures: Set<string> = new Set();
  private readonly byRule = new Map<string, RuleScore>();

  constructor(evidence: readonly Evidence[], engine: Engine) {
    const judges = judgesOf(evidence, engine).map(({ name }) => name);
    const all = engine.plan.modes
      .filter(({ stage }) => stage === "judge")
      .flatMap(({ name: mode, rules, for: actors }) =>
        (rules?.filter(({ verdict }) => verdict !== "off") ?? [{ id: mode, seenIn: undefined }]).map(
          (rule) => ({
            id: rule.id,
            mode,
            // A commit does not say who made it.
            isJudged:
              judges.includes(mode) && isSeenIn(evidence, rule) && !(actors && !evidence.includes("call")),
          }),
        ),
      );
    for (const { id, mode, isJudged } of all) if (isJudged) this.scoreOf(mode, id);
    this.unjudged = [
      ...new Map(
        all.flatMap(({ id, mode, isJudged }) => (isJudged ? [] : [[`${mode} ${id}`, { id, mode }]])),
      ).values(),
    ];
  }

  /** The most often broken first. */
  get rules(): RuleScore[] {
    return [...this.byRule.values()].sort((a, b) => b.broken - a.broken);
  }

  /** One commit or call. */
  add(breaches: readonly Breach[], where: () => string): void {
    this.total++;
    const counted = new Set<RuleScore>();
    for (const { mode, id, finding } of breaches) {
      if (finding.rule === "mode-failed" && this.failures.size < MOST_EXAMPLES)
        this.failures.add(finding.message);
      const score = id === undefined ? undefined : this.scoreOf(mode, id);
      if (!score || counted.has(score)) continue;
      counted.add(score);
      score.broken++;
      const place = finding.path ? `${finding.path}${finding.line ? `:${finding.line}` : ""}: ` : "";
      if (score.examples.length < MOST_EXAMPLES)
        score.examples.push({ where: oneLine(where()), text: oneLine(place + finding.message) });
    }
  }

  private scoreOf(mode: string, id: string): RuleScore {
    const key = `${mode} ${id}`;
    if (!this.byRule.has(key)) this.byRule.set(key, { id, mode, broken: 0, examples: [] });
    return this.byRule.get(key) as RuleScore;
  }
}

/** Masked first: half of a credential would not be known for one. */
function oneLine(text: string): string {
  return shortened(maskSecrets(text).replace(/\s*\n.*/s, " …"), 160);
}
