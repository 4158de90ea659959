import type { Health, Usage } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";

export const EXIT = { fine: 0, failed: 1, wrongUsage: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The project that the current folder belongs to, as the installed CLI or a vendored launcher knows it. */
export interface Project {
  readonly root: string;
  /** The folder that holds the work folder. */
  readonly stateRoot: string;
  open(): Promise<Engine>;
  /** By its shared rules, with some files' texts in place of the disk's. Nothing if they give no rules. */
  openWith(versions: ReadonlyMap<string, string | undefined>): Promise<Engine | undefined>;
  /** Whether the generated files are what the config gives. */
  checkBuild(): Promise<Health[]>;
}

export interface Invocation {
  readonly project: Project;
  readonly operands: readonly string[];
  readonly flags: Readonly<Record<string, string | boolean | undefined>>;
}

export interface Command extends Usage {
  run(invocation: Invocation): Promise<ExitCode>;
}

/** By the words after `nerviz`. */
export type Commands = Readonly<Record<string, Command>>;

/** By first word. Each is loaded alone: most of a command's time is its imports. */
export type CommandTable = Readonly<Record<string, () => Promise<{ commands: Commands }>>>;

export const JSON_FLAG = { json: { type: "boolean", description: "Print JSON." } } as const;
