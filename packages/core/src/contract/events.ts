import type { Program as Parsed } from "@nerviz/shell";
import type { Actor } from "./actor.js";

export interface Location {
  /**
   * Relative to the project root, with `/`, once `..` and symlinks are resolved; `.` is the root itself. In a
   * linked git worktree it is relative to that worktree. Outside the project it is absolute.
   */
  readonly path: string;
  /** The same file, spelled for `node:fs`. */
  readonly absolutePath: string;
  /** The folder that `path` starts from: the project's, or a linked worktree's. */
  readonly root: string;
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
  /** Through the shell or a patch: what was there is gone. It is not moved, added to or edited in place. */
  readonly destroys?: boolean;
  /** Set when Nerviz itself depends on the file. */
  readonly setup?: SetupRole;
  /** For the client's settings: how this write would keep Nerviz from running, if it would. */
  readonly switchesOff?: string;
}

export interface WritesEvent {
  /** A command may name none. A file tool that failed has written nothing. */
  readonly writes: readonly WriteEvent[];
  /** Absent for a file tool. */
  readonly shell?: ShellEvent;
}

export interface CommitEvent {
  /**
   * `call` is an agent's `git commit`. The others come from `nerviz ci` and `replay`, where nobody is known as the
   * author and the disk may hold something else: the `index`, one `commit` of the past, or a whole branch's `range`.
   */
  readonly scope: "call" | "index" | "commit" | "range";
  /** The commit that it is compared with. Nothing before the first one. */
  readonly base: string | undefined;
  /** Empty where it is not known. A part that only the shell could fill in stays as it was written. */
  readonly message: string;
  /** What the commit would hold, once the commands before it on the line have run. It runs git. */
  files(): Promise<readonly CommitFile[]>;
}

export interface CommitFile extends Location {
  readonly kind: "added" | "modified" | "deleted";
  /** Where its content is now: on `disk`, only in the `index`, or nowhere until the `command` has written it. */
  readonly source: "disk" | "index" | "command";
  /** Its text in the commit, where that is known. */
  content(): Promise<string | undefined>;
  /** Its text in the commit before. */
  previous(): Promise<string | undefined>;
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

export interface Program extends Parsed {
  /** It may make a commit on this machine: `git commit`, and also a merge, a revert or a cherry-pick. */
  readonly commits?: boolean;
}

export type { GitCall, Stream } from "@nerviz/shell";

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
