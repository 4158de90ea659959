import type { Actor } from "./actor.js";
import type { Change } from "./changes.js";
import type { Finding } from "./commands.js";
import type { Location, ShellEvent } from "./events.js";
import type { RuleEvent } from "./rules.js";
import type { Transcript } from "./transcript.js";
import type { Verdict } from "./verdicts.js";

/** What a mode knows in a hook and in a command alike. */
export interface ProjectContext<Options = unknown> {
  readonly options: Options;
  /** The classes, skills and agents that the config limits the mode to, if it does. Core applies the limit. */
  readonly for?: readonly string[];
  /** The project's folder, absolute. */
  readonly root: string;
  /** The same folder in the repository's main checkout, which outlives a linked worktree. Most often it is `root`. */
  mainRoot(): string;
  readonly classes: readonly ClassMembers[];
  /** The mode's own folder for caches and logs, made on first use. Git ignores it, and all sessions share it. */
  workFolder(): string;
  /** Where a path lies. A relative one starts at the project root, `~` is the home folder, and `.nerviz` the work folder. */
  locate(path: string): Location;
  /** A file's text, however it was saved. Nothing for one that is missing, unreadable or over 64 MB. */
  read(path: string): string | undefined;
  /** The time, in milliseconds. */
  now(): number;
  /** A log in the mode's own folder. It outlives the session, and the mode's commands can read it. */
  log(name: string): Log;
  /** Each refusal, warning and override that any mode's rules have had in this clone, the oldest first. */
  ruleEvents(): readonly RuleEvent[];
  /** Whether a located path lies in space that every actor may write, such as a temp folder. */
  isScratch(path: string): boolean;
  /** The variables of the agent's process. They may hold credentials: never store or print them. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** What a Bash command line would do in a folder, such as a script of package.json. It runs nothing. */
  analyze(command: string, cwd: string): Promise<ShellEvent>;
  /** The project's files that git does not ignore, sorted, from the root. Throws for a path or ref that is none. */
  files(filter?: FileFilter): Promise<readonly string[]>;
  /**
   * Runs synchronous work that could spin, such as a regular expression from the config, and throws once the
   * mode's time is up. Core watches a hook only up to its first `await`. Each call costs a millisecond.
   * `seconds` ends it sooner, for a mode whose own limit is made for a long program.
   */
  watched<Result>(work: () => Result, seconds?: number): Result;
  /** Runs a program, with no shell. Its whole process tree ends at its time limit; in a hook, also at the mode's. */
  run(argv: readonly string[], options?: RunOptions): Promise<RunResult>;
  /** The transcript in a file, such as one that the user names. A relative path starts where the user stands. */
  openTranscript(file: string): Promise<Transcript>;
}

export interface Context<Options = unknown> extends ProjectContext<Options> {
  readonly actor: Actor;
  readonly session: Session;
  readonly store: Store;
  /** `nerviz explain` asks about a call that nobody made. `run` starts no program then, and what is stored is thrown away. */
  readonly dryRun: boolean;
  /** What the other modes decided. Only a mode in the `observe` stage gets it. */
  readonly outcome?: Outcome;
  /**
   * The changes that this mode has yet to pass or let go at a stop, across prompts and interrupts. For a
   * subagent they are its own. For the main thread they are everyone's, but those of agents that still run.
   * They are followed only for a mode that has a `stop` or `agentStop` hook. It runs git, so ask last.
   * `unnamed` gives only those that a command made without naming the file, and is free until such a command has run.
   */
  changes(only?: "unnamed"): Promise<readonly Change[]>;
  /** Whether a person has let a refusal through that had this finding, in any session. A gate then leaves it alone. */
  wasAllowed(finding: Pick<Finding, "fingerprint">): boolean;
  /** False for a rule that is off, or is not asked about now, as in a replay. Its verdict is dropped, so skip costly work. */
  isOn(rule: string): boolean;
  /** At a stop: keeps the changes on this mode's list for the next one, although it does not block. */
  keepChanges(): void;
  /** The acting thread's: a subagent has its own. */
  transcript(): Promise<Transcript>;
  /** What is left of the mode's `timeoutSeconds`. Give a program less, to answer before the mode is ended. */
  secondsLeft(): number;
}

export interface ClassMembers {
  readonly name: string;
  readonly skills: readonly string[];
  readonly agents: readonly string[];
}

export interface FileFilter {
  /** Only these files, and those in these folders. In a command they start where the user stands. */
  readonly paths?: readonly string[];
  /** Only those that changed since the branch left this git ref, committed or not. Deleted ones are listed too. */
  readonly since?: string;
}

export interface Session {
  readonly id: string;
  /** The coding agent, as `hosts` in a config names it. */
  readonly host: string;
  /** When the person's latest prompt came, in milliseconds. It differs for each turn, so it can name one. */
  readonly turn: number;
  /** The main thread's transcript, where the host keeps one. */
  readonly transcriptFile: string | undefined;
}

/** JSON values that are private to one mode and one session. They are written to disk as given. */
export interface Store {
  get<Value>(key: string): Value | undefined;
  set(key: string, value: unknown): void;
  /** Adds to a list. Hooks that run at once lose nothing this way, as they would with `get` and `set`. */
  append(key: string, value: unknown): void;
  list<Value>(key: string): Value[];
  /** True the first time that a topic comes up in the session, for a warning that must not nag. */
  once(topic: string): boolean;
}

/** Hooks that run at once, or are killed, spoil no record but their own. */
export interface Log {
  append(record: object): void;
  /** The records from an offset on, and the offset to read on from. */
  read<Shape>(from?: number): { readonly records: Shape[]; readonly next: number };
}

export interface Outcome {
  readonly verdict: "pass" | "ask" | "block";
  readonly results: readonly ModeResult[];
}

export interface ModeResult {
  readonly mode: string;
  readonly verdicts: readonly Verdict[];
  readonly milliseconds: number;
  /** Why the mode could not finish. */
  readonly failure?: string;
}

export interface RunOptions {
  /** Absolute, or relative to the project root, which is the default. */
  readonly cwd?: string;
  /** Added to the hook's environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
  readonly timeoutSeconds?: number;
}

export interface RunResult {
  /** `failed` is any exit code but 0, or a signal; `missing` is a program that could not be started. */
  readonly status: "ok" | "failed" | "timeout" | "missing";
  readonly exitCode: number | undefined;
  /** Each keeps its last 16 MB. */
  readonly stdout: string;
  readonly stderr: string;
}
