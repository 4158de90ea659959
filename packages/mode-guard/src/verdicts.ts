import { ask, block, type Context, type Verdict } from "@nerviz/core";
import { type Options, RULE_DEFAULTS, type RuleId, type Severity } from "./options.js";

export type GuardContext = Context<Options>;
export type Refusal = Verdict<Severity> | undefined;
export type Judgement = Refusal | Refusal[] | Promise<Refusal | Refusal[]>;

export function refuse(severity: Severity, ...lines: readonly (string | undefined)[]): Refusal {
  return (severity === "block" ? block : ask)(lines.filter(Boolean).join("\n"));
}

export function isOn(id: RuleId, { rules }: Options): boolean {
  return rules[id] !== "off";
}

/** A built-in rule's verdict, as the project has tuned it. */
export function byRule(id: RuleId, { rules }: Options, what: string, instead: string): Refusal {
  const severity = rules[id] ?? RULE_DEFAULTS[id];
  return severity === "off" ? undefined : refuse(severity, `${what} [${id}]`, instead);
}

export async function gathered(judgements: readonly Judgement[]): Promise<Refusal[]> {
  return (await Promise.all(judgements)).flat();
}
