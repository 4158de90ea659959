import type { Actor } from "./actor.js";
import type { ProjectContext } from "./context.js";

/** What a mode adds to the CLI. Put its work behind a dynamic import, so that no hook pays for it. */
export type Command<Options = unknown> = Inspection<Options> | Action<Options>;

export interface Usage {
  readonly description: string;
  /** As the help shows them, such as `[paths...]`. Left out, it takes none. */
  readonly operands?: string;
  readonly flags?: Readonly<Record<string, Flag>>;
}

export interface Flag {
  readonly type: "boolean" | "string";
  readonly short?: string;
  readonly description: string;
}

/** Lists faults. The CLI prints them as text, `--json` or `--sarif`, and exits 1 if one is an error. */
export interface Inspection<Options = unknown> extends Usage {
  /** `nerviz doctor --gate` runs it too, on the whole project. */
  readonly gates?: boolean;
  find(context: CommandContext<Options>): readonly Finding[] | Promise<readonly Finding[]>;
}

/** Does or reports anything else. */
export interface Action<Options = unknown> extends Usage {
  run(context: CommandContext<Options>): Report | Promise<Report>;
}

export interface Finding {
  /** A stable id in lowercase words joined by dashes. */
  readonly rule: string;
  readonly severity: "error" | "warning";
  /** From the project root. */
  readonly path?: string;
  /** From 1. */
  readonly line?: number;
  readonly message: string;
  readonly fix?: string;
  /** A digest that stays the same when its line moves. `context.wasAllowed` knows a finding by it. */
  readonly fingerprint?: string;
}

export interface Report {
  readonly text: string;
  /** What `--json` prints instead, for a command that declares that flag. */
  readonly json?: { readonly version: number };
  /** Makes the exit code 1. */
  readonly failed?: boolean;
}

/** A line of `nerviz doctor`. */
export interface Health {
  readonly status: "pass" | "warn" | "fail";
  readonly text: string;
  readonly fix?: string;
}

export interface CommandContext<Options = unknown> extends ProjectContext<Options> {
  /** Where the user stands. Paths among the operands start here. */
  readonly cwd: string;
  readonly operands: readonly string[];
  readonly flags: Readonly<Record<string, string | boolean | undefined>>;
  /** Who would be acting if this agent or skill were started with no phase open. */
  actorFor(who: { readonly agent: string } | { readonly skill: string }): Actor;
  /** One line on a terminal, which the next replaces. Cheap enough to call for each file. */
  progress(text: string): void;
  /** Ends the command with exit 2. Any other error that it throws ends it with exit 1 and the error's message. */
  wrongUsage(message: string): never;
}

/** The same words in a refusal as in the terminal. */
export function describeFinding({ rule, path, line, message, fix }: Finding): string {
  const place = path === undefined ? "" : `${path}${line === undefined ? "" : `:${line}`}: `;
  return `${place}${message} [${rule}]${fix ? `\n  ${fix}` : ""}`;
}

/** The lines of `nerviz doctor`. */
export const health = {
  pass: (text: string): Health => ({ status: "pass", text }),
  warn: (text: string, fix?: string): Health => ({ status: "warn", text, fix }),
  fail: (text: string, fix?: string): Health => ({ status: "fail", text, fix }),
} as const;
