import type { Config } from "../contract/config.js";
import type { SetupRole } from "../contract/events.js";
import type { HookName, Stage } from "../contract/mode.js";
import type { ListedRule } from "../contract/rules.js";
import type { Platform } from "./platform.js";

/** Where Nerviz keeps its cache and its state, from the project root. */
export const WORK_FOLDER = ".nerviz";

/** Where a person's own rules for every project lie. */
export function personalFolder({ env, home }: Platform): string {
  return `${env.XDG_CONFIG_HOME || `${home}/.config`}/nerviz`;
}

/** A config once it is merged, validated and given its defaults. Plain JSON: the hot path only reads it. */
export interface Plan {
  /** Differs whenever the config or a mode's code does. */
  readonly id: string;
  readonly hosts: readonly string[];
  readonly transport?: Config["transport"];
  /** One person's rules for every project, and not a project's own. */
  readonly isPersonal?: boolean;
  readonly classes: readonly ClassPlan[];
  readonly modes: readonly ModePlan[];
  readonly notices: readonly Notice[];
  /** The project's files that Nerviz depends on, there or not, by path. */
  readonly setup: Readonly<Record<string, SetupRole>>;
  /** What to type for `npx nerviz`, where that would not work. */
  readonly cli?: string;
}

export interface ClassPlan {
  readonly name: string;
  readonly skills: readonly string[];
  readonly agents: readonly string[];
  readonly writeAllow?: readonly string[];
  readonly overrides: Readonly<Record<string, { readonly writeAllow: readonly string[] }>>;
  readonly cannotCall: readonly string[];
  readonly sticky: boolean;
}

export interface ModePlan {
  readonly name: string;
  readonly stage: Stage;
  readonly hooks: readonly HookName[];
  readonly tools: readonly string[];
  readonly owns?: readonly string[];
  readonly secretFiles?: readonly string[];
  readonly allowable?: boolean;
  readonly rules?: readonly RulePlan[];
  /** The classes, skills and agents that its options name. */
  readonly actors?: readonly string[];
  readonly options: unknown;
  readonly level: "block" | "warn";
  readonly for?: readonly string[];
  readonly timeoutSeconds: number;
  readonly maxBlocks: number;
}

export interface RulePlan extends Pick<ListedRule, "id" | "verdict" | "seenIn" | "ofClasses"> {
  /** Of what it covers, whatever its verdict and its wording. */
  readonly digest: string;
}

/** From the mildest to the strictest. */
export const STRICTNESS: readonly RulePlan["verdict"][] = ["off", "warn", "ask", "block"];

/** Of entries that share an id, the strictest decides. Nothing for a rule that its mode does not list. */
export function verdictOf(id: string | undefined, { rules = [] }: ModePlan): RulePlan["verdict"] | undefined {
  return STRICTNESS.findLast((verdict) => rules.some((rule) => rule.id === id && rule.verdict === verdict));
}

/** Something about the setup that the user must hear: once a session, or at each prompt as well. */
export interface Notice {
  readonly text: string;
  readonly atEachPrompt: boolean;
}

export function hasHook({ hooks }: ModePlan, ...names: readonly HookName[]): boolean {
  return names.some((name) => hooks.includes(name));
}

export function watchesWrites(mode: ModePlan): boolean {
  return hasHook(mode, "afterWrite", "afterWrites", "afterShell");
}

/** The modes that can hold a stop. Changes are followed for their sake. */
export function gatesOf({ modes }: Pick<Plan, "modes">): ModePlan[] {
  return modes.filter((mode) => hasHook(mode, "stop", "agentStop"));
}

/** Messages name commands as `npx nerviz x`. A vendored launcher answers to them too, but cannot build. */
export function withCliCommand(text: string, { cli }: Pick<Plan, "cli">): string {
  return cli === undefined ? text : text.replace(/npx nerviz (?!build|init)/g, () => `${cli} `);
}
