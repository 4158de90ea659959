import type { Actor } from "./actor.js";

export interface Location {
  /**
   * Relative to the project root, with `/`, once `..` and symlinks are resolved; `.` is the root itself. In a
   * linked git worktree it is relative to that worktree. Outside the project it is absolute.
   */
  readonly path: string;
  /** The same file, spelled for `node:fs`. */
  readonly absolutePath: string;
}

export interface WriteTarget {
  readonly path: string;
  /**
   * `write` and `delete` are about one file. `mkdir` and `rmdir` are about a folder; the files that go with a
   * folder get events of their own, up to a thousand. `tree` changes files under a folder, and which is not known.
   */
  readonly kind: "write" | "delete" | "mkdir" | "rmdir" | "tree";
  /** For a `tree`: patterns that the files' names are known to match. */
  readonly names?: readonly string[];
}

/** What a file is to Nerviz. `config` includes what the config imports, local modes, and names that would be one. */
export type SetupRole = "config" | "package" | "launcher" | "settings" | "state";

export interface WriteEvent extends Location, WriteTarget {
  readonly via: "tool" | "shell";
  /** The file as it would be afterwards, where that is known. After the write, the file as it is. */
  readonly content: string | undefined;
  /** Through the shell: how many of the command's `programs` have started when its content last changes. */
  readonly step?: number;
  /** It is deleted here because it moves elsewhere. */
  readonly moved?: boolean;
  /** Through the shell: what was there is gone. It is not moved, added to or edited in place. */
  readonly destroys?: boolean;
  /** Set when Nerviz itself depends on the file. */
  readonly setup?: SetupRole;
  /** For the client's settings: how this write would keep Nerviz from running, if it would. */
  readonly switchesOff?: string;
}

export interface ReadEvent extends Location {
  readonly kind: "read";
  readonly via: "tool" | "shell";
  /** Set when the file is only copied to this path. */
  readonly copiedTo?: string;
  /** Through the shell: how many of the command's `programs` have started by then. */
  readonly step?: number;
  /** Set when a command reads files that it finds in this folder: patterns for their names. */
  readonly names?: readonly string[];
  /** For a search tool: the arguments with which ripgrep would do the same, without the path. */
  readonly search?: readonly string[];
}

export interface ShellEvent {
  /** As it was written. Judge by the other fields: text that only mentions a command is text. */
  readonly command: string;
  /** Where it starts. */
  readonly cwd: string;
  /** In the order they would start. A wrapper and what it wraps are both listed: `sudo`, then `git`. */
  readonly programs: readonly Program[];
  /** The same events that `beforeWrite` and `beforeRead` get one by one. */
  readonly writes: readonly WriteEvent[];
  readonly reads: readonly ReadEvent[];
  /** The parts that write somewhere, but where is not known, as they were written. */
  readonly unknown: readonly string[];
}

export interface Program {
  /** Without its folder or `.exe`. Empty when it is not known. */
  readonly name: string;
  /** Expanded and unquoted, the program first. A word that could not be resolved stays as it was written. */
  readonly argv: readonly string[];
  /** The indexes of those words. */
  readonly unresolved: readonly number[];
  /** Absent when it is not known. */
  readonly cwd: string | undefined;
  /** The variables that the command line sets for it. */
  readonly env: Readonly<Record<string, string>>;
  /** It stands after `||`, so it starts only if what comes before it fails. */
  readonly isFallback?: boolean;
  /** The line reaches it only through a package's script, or on another machine or in a container. */
  readonly within?: "script" | "remote";
  /** For a package manager: the script that it runs. */
  readonly script?: string;
  /** It only starts the programs that follow it, as `sudo` and `bash -c` do. */
  readonly isWrapper?: boolean;
  /** Absent when the line gives it no input. `text` is set where it is known, with `…` for the unknown parts. */
  readonly stdin?: Stream & { readonly text?: string };
  /** Absent when the model is shown the output, and empty when it is thrown away. */
  readonly stdout?: Stream;
  /**
   * The unknown values that are expanded whole into its arguments or its here-document: variables that the
   * line does not set, by name, and pipes, by number. 0 is what `read` took from its standard input.
   */
  readonly expands?: readonly (string | number)[];
  readonly git?: GitCall;
}

export interface Stream {
  /** Absolute. */
  readonly file?: string;
  /** Both ends of a pipe have its number. `$(...)` and `<(...)` count as pipes. */
  readonly pipe?: number;
}

export interface GitCall {
  /** Such as `push`, with aliases resolved. */
  readonly command: string;
  /** After `-C`. */
  readonly cwd: string | undefined;
  /** What `-c` sets, with keys in lower case. */
  readonly config: Readonly<Record<string, string>>;
  /** By long name, however they were spelled, each with its values: `-f` is `force`. */
  readonly options: Readonly<Record<string, readonly string[]>>;
  /** The words before `--`. */
  readonly operands: readonly string[];
  /** The words after it. */
  readonly paths: readonly string[];
}

export interface CallEvent {
  readonly callId: string;
  readonly kind: "skill" | "agent";
  readonly name: string;
  readonly class: string | undefined;
  /** Who would be acting once the call went through. */
  readonly callee: Actor;
}

/** A skill returns at once, unless it forks. So does an agent that runs in the background. */
export interface ReturnEvent {
  readonly kind: "skill" | "agent";
  readonly name: string;
  /** The agent that the call started. For a skill, this means that it forked. */
  readonly agentId: string | undefined;
}

export interface ObjectionEvent {
  /** Absent for a change to the settings. */
  readonly callId: string | undefined;
  /** The command, the tool with its path or name, or the settings file. */
  readonly subject: string;
}

export interface ToolEvent {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

export interface Finished {
  /** A failed call may still have changed files. */
  readonly failed: boolean;
  /** What the model is told of the failure. */
  readonly error: string | undefined;
  /** The same as in the transcript. */
  readonly callId: string;
}

export interface SessionStartEvent {
  /** `compact` means that the model has just lost the details of the conversation. */
  readonly reason: "startup" | "resume" | "clear" | "compact";
}

export interface PromptEvent {
  readonly text: string;
  /** The name after a leading slash. It need not be a skill that exists. */
  readonly skill: string | undefined;
}

export interface AgentStartEvent {
  readonly agent: { readonly id: string; readonly type: string };
}

export interface StopEvent {
  /** The closing message. */
  readonly answer: string;
  /** The agents that still run in the background. */
  readonly running: readonly Actor[];
}

export interface SettingsChangeEvent {
  /** Absolute. The file has changed already; a block keeps the client from loading it. */
  readonly file: string;
  /** How the change keeps Nerviz from running, if it does. */
  readonly switchesOff: string | undefined;
}

export interface NoticeEvent {
  readonly kind:
    | "skill-typed"
    | "question"
    | "answer"
    | "permission-request"
    | "permission-denied"
    | "compaction"
    | "api-failure";
  /**
   * The skill, once the host has confirmed that it exists; the model's questions to the user, or those with their
   * answers; the tool; what set off the compaction; or the error.
   */
  readonly detail: string;
}

export interface SessionEndEvent {
  readonly reason: string;
}
