import type { CommitEvent, NoticeEvent, SessionStartEvent } from "../contract/events.js";

/** One event of the host, in words that belong to no host. Only an adapter's folder knows the payload. */
export type HostEvent = Origin & Detail;

interface Origin {
  readonly session: string;
  readonly promptId: string | undefined;
  readonly cwd: string;
  readonly transcript: string | undefined;
  readonly agent: { readonly id?: string; readonly type: string } | undefined;
}

export type Detail =
  | { readonly kind: "sessionStart"; readonly reason: SessionStartEvent["reason"] }
  | { readonly kind: "prompt"; readonly text: string; readonly skill: string | undefined }
  /** The host has confirmed that a prompt's leading slash names this skill. */
  | { readonly kind: "skillTyped"; readonly skill: string; readonly text?: string }
  | { readonly kind: "beforeTool"; readonly call: ToolCall }
  | { readonly kind: "afterTool"; readonly call: ToolCall; readonly result: ToolResult }
  /** A command that went on in the background, after its call had returned, has ended by itself. */
  | { readonly kind: "backgroundEnd"; readonly callId: string }
  | { readonly kind: "agentStart" }
  | {
      readonly kind: "stop" | "agentStop";
      readonly answer: string;
      readonly wasHeld: boolean;
      /** A workflow stands for the agents that it starts. */
      readonly running: readonly {
        readonly id: string;
        readonly type: string;
        readonly isWorkflow?: boolean;
      }[];
      /** The prompts that the model has scheduled. They will arrive as if a person had typed them. */
      readonly scheduled?: readonly string[];
    }
  /** No host sends it: `ci` and `replay` ask about a commit that no agent is making. */
  | { readonly kind: "review"; readonly commit: CommitEvent }
  | { readonly kind: "settingsChange"; readonly file: string }
  | { readonly kind: "notice"; readonly notice: NoticeEvent }
  | { readonly kind: "sessionEnd"; readonly reason: string };

export interface ToolCall {
  readonly id: string;
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly action: ToolAction | undefined;
}

export type ToolAction =
  | {
      readonly kind: "write";
      readonly file: string;
      contentAfter(read: () => string | undefined): string | undefined;
    }
  | { readonly kind: "patch"; readonly files: readonly PatchedFile[] }
  | { readonly kind: "read"; readonly file: string; readonly search?: readonly string[] }
  | { readonly kind: "shell"; readonly command: string; readonly dialect: "bash" | "powershell" }
  | { readonly kind: "skill" | "agent"; readonly name: string }
  /** A script that starts agents with no call for each. `agents` are the types that it spells out. */
  | { readonly kind: "workflow"; readonly agents: readonly string[] }
  /** A tool of another program, which may write any file. */
  | { readonly kind: "external" }
  /** To the user. Once they have answered, each question is followed by its answer. */
  | { readonly kind: "question"; readonly text: string };

export interface PatchedFile {
  readonly file: string;
  readonly kind: "write" | "delete";
  readonly moved?: boolean;
  /** The file whose content `contentAfter` reads, if that is another. */
  readonly source?: string;
  contentAfter(read: () => string | undefined): string | undefined;
}

export interface ToolResult {
  readonly failed: boolean;
  readonly error: string | undefined;
  /** How long it ran, without the wait for the user's permission. */
  readonly milliseconds: number | undefined;
  /** The call was a skill that ran in an agent of its own. */
  readonly forked: boolean;
  /** The agent that the call started. */
  readonly agentId: string | undefined;
}

/** Of a call that went well, and of which no more is known. */
export const PLAIN_RESULT: ToolResult = {
  failed: false,
  error: undefined,
  milliseconds: undefined,
  forked: false,
  agentId: undefined,
};

/** A skill or command, as the host knows it. */
export interface Skill {
  /** The name it was called by, then any other that it answers to. */
  readonly names: readonly string[];
  /** Set when it is known to run in an agent of its own. */
  readonly forksInto?: string;
}

/** A call in a few words, for a person. */
export function summaryOf({ tool, action }: ToolCall): string {
  if (action?.kind === "shell") return action.command;
  if (action?.kind === "patch") return [tool, ...action.files.map(({ file }) => file)].join(" ");
  if (action && "file" in action) return `${tool} ${action.file}`;
  return action && "name" in action ? `${tool} ${action.name}` : tool;
}
