import type { z } from "zod";
import type { Command, CommandContext, Health } from "./commands.js";
import type { Context } from "./context.js";
import type {
  AgentStartEvent,
  CallEvent,
  CommitEvent,
  Finished,
  NoticeEvent,
  ObjectionEvent,
  PromptEvent,
  ReadEvent,
  ReturnEvent,
  SessionEndEvent,
  SessionStartEvent,
  SettingsChangeEvent,
  ShellEvent,
  StopEvent,
  ToolEvent,
  WriteEvent,
  WritesEvent,
} from "./events.js";
import type { ListedRule, Rule } from "./rules.js";
import type { Verdict, VerdictKind } from "./verdicts.js";

export const API_VERSION = 1;
export const STAGES = ["fix", "judge", "observe"] as const;
export type Stage = (typeof STAGES)[number];

/**
 * One rule, or one family of rules. A mode is bundled into the hook, so all that it imports must be pure
 * JavaScript. It starts afresh for each event: keep what it must remember in `context.store`.
 */
export interface Mode<Options = unknown> {
  /** Lowercase words joined by dashes. Messages name the mode by it. */
  readonly name: string;
  readonly description: string;
  /** The version of this contract that the mode was written for. Default 1. */
  readonly apiVersion?: number;
  /**
   * `fix` modes may change files, and run first, one by one. `judge` modes, the default, then run side by
   * side. `observe` modes run last, see `context.outcome`, and can neither block nor ask.
   */
  readonly stage?: Stage;
  /** Runs when the config is built, never in a hook. It must parse to plain JSON. */
  options?(zod: Zod, schemas: Schemas): z.ZodType<Options>;
  /** What holds when the config is silent. Left out, 30 seconds and 3 blocks. */
  readonly defaults?: { readonly timeoutSeconds?: number; readonly maxBlocks?: number };
  /** The rules that these options give. Core applies each one's verdict, and `locked` and `nerviz rules` go by them. */
  rules?(options: Options): readonly ListedRule[];
  /** The tools that feed `beforeTool` and `afterTool`, MCP included. `*` stands for any text. */
  tools?(options: Options): readonly string[];
  /** The hooks that have nothing to do under these options. They are neither registered nor called. */
  idleHooks?(options: Options): readonly HookName[];
  /** Globs of the files that the mode writes itself. They are nobody's changes. */
  owns?(options: Options): readonly string[];
  /** Globs of further files of secrets. Core keeps no copy of these, nor of env files and keys. */
  secretFiles?(options: Options): readonly string[];
  /** Its blocks before a call end with a code, by which a person can let that call through once. Default true. */
  readonly allowable?: boolean;
  /**
   * Promises that its hooks never spin, but inside `context.watched`. Core then leaves out its own watch for
   * endless loops, which costs each call a thread.
   */
  readonly bounded?: boolean;
  readonly hooks: Hooks<Options>;
  /** By the words after `nerviz`, the first of which is the mode's name: `audit`, `audit show`. */
  readonly commands?: Readonly<Record<string, Command<Options>>>;
  /** The mode's lines in `nerviz doctor`: whether it has what it needs. */
  doctor?(context: CommandContext<Options>): readonly Health[] | Promise<readonly Health[]>;
}

export type Zod = typeof z;

/** The type of a mode's `options`, for one that is written in a file of its own. */
export type OptionsSchema<Options> = (zod: Zod, schemas: Schemas) => z.ZodType<Options>;

/** Lists that are checked as the config's own are. */
export interface Schemas {
  /** A glob that could never match is an error. */
  readonly globs: z.ZodType<string[], string | readonly string[]>;
  /** Class, skill or agent names, for `actor.is`. One that the project lacks gets a warning. */
  readonly actors: z.ZodType<string[], string | readonly string[]>;
  /** Regular expressions, each checked. */
  readonly expressions: z.ZodType<string[], string | readonly string[]>;
  /** A rule with these keys beside the shared ones. `kind` starts the id of one that the config gives none. */
  rule<Shape extends z.ZodRawShape>(
    kind: string,
    shape: Shape,
  ): z.ZodType<Rule & z.output<z.ZodObject<Shape>>>;
}

/** A hook answers nothing to let the event pass, or one verdict, or several. */
export interface Hooks<Options = unknown> {
  /** Once for each call of a file tool or the shell, with all that it would write. */
  beforeWrites?(event: WritesEvent, context: Context<Options>): Answer<VerdictKind>;
  /** Once for each path that a call would write, by a file tool or through the shell. */
  beforeWrite?(event: WriteEvent, context: Context<Options>): Answer<VerdictKind>;
  beforeRead?(event: ReadEvent, context: Context<Options>): Answer<VerdictKind>;
  beforeShell?(event: ShellEvent, context: Context<Options>): Answer<VerdictKind>;
  /** Once for each commit that a command line would make, and for what `nerviz ci` judges. */
  beforeCommit?(event: CommitEvent, context: Context<Options>): Answer<VerdictKind>;
  /** The model is about to start a skill or an agent. */
  beforeCall?(event: CallEvent, context: Context<Options>): Answer<VerdictKind>;
  beforeTool?(event: ToolEvent, context: Context<Options>): Answer<VerdictKind>;

  /** The write has happened and stays. A block tells the model to put it right. */
  afterWrite?(event: WriteEvent & Finished, context: Context<Options>): Answer<Afterwards>;
  afterWrites?(event: WritesEvent & Finished, context: Context<Options>): Answer<Afterwards>;
  afterShell?(event: ShellEvent & Finished, context: Context<Options>): Answer<Afterwards>;
  afterCall?(event: ReturnEvent & Finished, context: Context<Options>): Answer<Afterwards>;
  afterTool?(event: ToolEvent & Finished, context: Context<Options>): Answer<Afterwards>;

  sessionStart?(event: SessionStartEvent, context: Context<Options>): Answer<"note" | "warn">;
  /** A person's prompt, never a task notification. The actor is already under the phase that it opens. */
  prompt?(event: PromptEvent, context: Context<Options>): Answer<"note" | "warn">;
  /** A note here goes to the new agent. */
  agentStart?(event: AgentStartEvent, context: Context<Options>): Answer<"note" | "warn">;

  /** A block sends the model back to work. Check again each time: core lets go after `maxBlocks`. */
  stop?(event: StopEvent, context: Context<Options>): Answer<"block" | "warn">;
  agentStop?(event: StopEvent, context: Context<Options>): Answer<"block" | "warn">;
  settingsChange?(event: SettingsChangeEvent, context: Context<Options>): Answer<"block" | "warn">;

  /**
   * For an `observe` mode: another mode has refused, asked or warned about a call or a change to the settings, as
   * `context.outcome` shows. It registers nothing, and a call that all pass does not pay for it.
   */
  objection?(event: ObjectionEvent, context: Context<Options>): Answer<never>;
  notice?(event: NoticeEvent, context: Context<Options>): Answer<never>;
  sessionEnd?(event: SessionEndEvent, context: Context<Options>): Answer<never>;
}

export type HookName = keyof Hooks;

type Afterwards = "block" | "note" | "warn";
type Verdicts<Kind extends VerdictKind> = Verdict<Kind> | readonly (Verdict<Kind> | undefined)[] | undefined;
// biome-ignore lint/suspicious/noConfusingVoidType: a hook with no return statement must be accepted
export type Answer<Kind extends VerdictKind> = Verdicts<Kind> | void | Promise<Verdicts<Kind> | void>;

export function defineMode<Options>(mode: Mode<Options>): Mode<Options> {
  return mode;
}
