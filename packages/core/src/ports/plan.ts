import type { Config } from "../contract/config.js";
import type { SetupRole } from "../contract/events.js";
import type { HookName, Stage } from "../contract/mode.js";

/** Where Nerviz keeps its cache and its state, from the project root. */
export const WORK_FOLDER = ".nerviz";

/** A config once it is merged, validated and given its defaults. Plain JSON: the hot path only reads it. */
export interface Plan {
  /** Differs whenever the config or a mode's code does. */
  readonly id: string;
  readonly hosts: readonly string[];
  readonly transport?: Config["transport"];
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
  /** The classes, skills and agents that its options name. */
  readonly actors?: readonly string[];
  readonly options: unknown;
  readonly level: "block" | "warn";
  readonly for?: readonly string[];
  readonly timeoutSeconds: number;
  readonly maxBlocks: number;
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
export function inSpelling(text: string, { cli }: Pick<Plan, "cli">): string {
  return cli === undefined ? text : text.replace(/npx nerviz (?!build|init)/g, `${cli} `);
}
