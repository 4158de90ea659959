/** Wherever a list of strings is taken, one string will do. */
type Strings = string | readonly string[];

export interface Config {
  /** Other configs, by path or package. Objects merge and lists replace, but lists of rules add up. */
  extends?: Strings;
  /** A config that extends this one may add to it and tighten it. Anything else is an error. */
  locked?: boolean;
  /** The coding agents that `nerviz build` registers with. */
  hosts?: Strings;
  /** `resident` keeps one process for all calls, which the agent reaches as an MCP server. Default `process`. */
  transport?: "process" | "resident";
  classes?: Record<string, ClassConfig>;
  /** `guard` is short for `@nerviz/mode-guard`. A key may also be a package, or a path that starts with a dot. */
  modes?: { [Key in keyof ModeOptions]?: (ModeOptions[Key] & CommonOptions) | boolean } & {
    [key: string]: (CommonOptions & Record<string, unknown>) | boolean | undefined;
  };
}

export interface ClassConfig {
  /** Skills and commands, by folder, file or frontmatter name. */
  skills?: Strings;
  agents?: Strings;
  /** Globs from the project root; `!` excludes. `[]` is read-only, and left out is unlimited. */
  writeAllow?: Strings;
  /** Replaces `writeAllow` for one skill or agent of the class. */
  overrides?: Record<string, { writeAllow: Strings }>;
  /** Classes whose skills and agents this one may not start. */
  cannotCall?: Strings;
  /** Keeps the phase open across plain prompts, for a skill that interviews the user. */
  sticky?: boolean;
}

/** What every mode takes beside its own options. */
export interface CommonOptions {
  /** `warn` shows the user what would have been refused, and neither blocks nor asks. */
  level?: "block" | "warn";
  /** Runs the mode only for these classes, skills or agents. */
  for?: Strings;
  timeoutSeconds?: number;
  /** How often the mode may hold one actor's stop in a turn before it lets go. */
  maxBlocks?: number;
}

/**
 * A mode adds its key here to have its options typed in the config:
 *
 *     declare module "@nerviz/core" {
 *       interface ModeOptions { "nerviz-mode-no-todo": { ticket?: string } }
 *     }
 */
// biome-ignore lint/suspicious/noEmptyInterface: modes fill it by declaration merging
export interface ModeOptions {}

/** A mode's parsed options as a config may write them: any key left out, and one string for a list of them. */
export type Written<Parsed> = Parsed extends readonly (infer Item)[]
  ? (Item extends string ? Item : never) | readonly Written<Item>[]
  : Parsed extends object
    ? { [Key in keyof Parsed]?: Written<Parsed[Key]> }
    : Parsed;

export function defineConfig(config: Config): Config {
  return config;
}
