import type { ProjectContext } from "./context.js";

/** What every rule in a config takes beside its own keys. `schemas.rule` adds them. */
export interface Rule {
  /** Each refusal shows it, and logs, CI and replay count by it. Left out, one that is made from the rule's content. */
  readonly id: string;
  /** A mode just answers `block(reason, { rule: id })`, and core turns that into a question or a warning. */
  readonly verdict: "block" | "ask" | "warn";
  /** For the model. */
  readonly reason?: string;
  /** Commands, paths or lines, as fits the rule. `nerviz build` fails on one that disagrees. */
  readonly examples?: { readonly refuses: readonly string[]; readonly passes: readonly string[] };
}

/** A rule as its mode lists it: a built-in one, or one of the config. Several entries may share an id. */
export interface ListedRule extends Omit<Rule, "verdict"> {
  readonly verdict: Rule["verdict"] | "off";
  /** For a built-in rule: the options that decide what it covers. A change to them is a change to the rule. */
  readonly about?: unknown;
  /** What shows a breach with no agent at work. Default: a call and a diff. */
  readonly seenIn?: readonly Evidence[];
  /** It holds what the config's classes say, and is none where there are no classes. */
  readonly ofClasses?: boolean;
  /** Tries one of its `examples`. */
  isBrokenBy?(example: string, context: ProjectContext): boolean | Promise<boolean>;
}

/**
 * A recorded `call`; a `diff`, in which only the result counts; each `commit`, also one that a later one undoes; or
 * the `run` of a program on a diff, which `nerviz ci` starts and `replay` does not.
 */
export type Evidence = "call" | "diff" | "commit" | "run";

/** What became of one rule at one event. These are kept for good, and hold no text. */
export interface RuleEvent {
  readonly at: number;
  readonly mode: string;
  readonly rule: string;
  /** `allowed` is a person's override. `let-go` is a gate that ran out of blocks. */
  readonly what: "refused" | "warned" | "allowed" | "let-go";
}
