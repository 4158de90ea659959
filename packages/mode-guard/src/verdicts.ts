import { block, type Context, type Verdict } from "@nerviz/core";
import { type Options, RULE_DEFAULTS, type RuleId, type Severity } from "./options.js";

export type GuardContext = Context<Options>;
export type Refusal = Verdict<"block"> | undefined;
export type Judgement = Refusal | Refusal[] | Promise<Refusal | Refusal[]>;

/** Core turns it into a question or a warning, as the rule's verdict says. */
export function refuse(rule: string, ...lines: readonly (string | undefined)[]): Verdict<"block"> {
  return block(lines.filter(Boolean).join("\n"), { rule });
}

export function severityOf(id: RuleId, { rules }: Options): Severity {
  return rules[id] ?? (id === "force-with-lease" ? rules["force-push"] : undefined) ?? RULE_DEFAULTS[id];
}

export function isOn(id: RuleId, options: Options): boolean {
  return severityOf(id, options) !== "off";
}

/** A built-in rule's refusal, unless the project has switched it off. */
export function byRule(id: RuleId, options: Options, what: string, instead: string): Refusal {
  return isOn(id, options) ? refuse(id, what, instead) : undefined;
}

export async function gathered(judgements: readonly Judgement[]): Promise<Refusal[]> {
  return (await Promise.all(judgements)).flat();
}
