import { ask, block, type Context, type Verdict } from "@nerviz/core";
import { type Options, RULE_DEFAULTS, type RuleId, type Severity } from "./options.js";

export type GuardContext = Context<Options>;
export type Refusal = Verdict<Severity> | undefined;
export type Judgement = Refusal | Refusal[] | Promise<Refusal | Refusal[]>;

export function refuse(severity: Severity, ...lines: readonly (string | undefined)[]): Refusal {
  return (severity === "block" ? block : ask)(lines.filter(Boolean).join("\n"));
}

function severityOf(id: RuleId, { rules }: Options): Severity | "off" {
  return rules[id] ?? (id === "force-with-lease" ? rules["force-push"] : undefined) ?? RULE_DEFAULTS[id];
}

export function isOn(id: RuleId, options: Options): boolean {
  return severityOf(id, options) !== "off";
}

/** A built-in rule's verdict, as the project has tuned it. */
export function byRule(id: RuleId, options: Options, what: string, instead: string): Refusal {
  const severity = severityOf(id, options);
  return severity === "off" ? undefined : refuse(severity, `${what} [${id}]`, instead);
}

export async function gathered(judgements: readonly Judgement[]): Promise<Refusal[]> {
  return (await Promise.all(judgements)).flat();
}
