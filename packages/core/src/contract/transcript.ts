/** The host's record of one thread: the main one, or a subagent. A file that is not there yet is empty. */
export interface Transcript {
  /** In bytes. Save it to read later only what has come since. */
  size(): number;
  /**
   * What the file holds from a byte offset on, one row in memory at a time. It ends before a half-written last
   * line. The host writes late at times, so the call that a hook is about may not be there yet.
   */
  entries(from?: number): Iterable<TranscriptEntry>;
  /** For a main thread: every subagent of its session, nested ones included. */
  agents(): readonly AgentTranscript[];
  /** For a main thread: a `message` for each request that the host made itself, such as a compaction. Its offsets are its own. */
  hostRequests(from?: number): Iterable<TranscriptEntry>;
}

export interface AgentTranscript extends Transcript {
  readonly id: string;
  readonly type: string | undefined;
  /** The call that started it. A forked skill's agent has none. */
  readonly callId: string | undefined;
}

export type TranscriptEntry = EntryContent & {
  /** In milliseconds, where the row says. */
  readonly at: number | undefined;
  /** Where the shell stood, if the row says. */
  readonly cwd?: string;
  /** The offset after the entry's row, to read on from. One row can hold several entries. */
  readonly next: number;
};

export type EntryContent =
  /** What a person typed, or a subagent's task. Never a task notification, a tool's result or a hook's reason. */
  | { readonly kind: "prompt"; readonly text: string; readonly skill: string | undefined }
  /** What the model said. Its thinking is left out. */
  | { readonly kind: "text"; readonly text: string }
  | {
      readonly kind: "call";
      readonly id: string;
      readonly tool: string;
      readonly input: Readonly<Record<string, unknown>>;
      readonly action: CallAction | undefined;
    }
  | { readonly kind: "result"; readonly callId: string; readonly failed: boolean; readonly text: string }
  /** Each row of a reply repeats it, ahead of the row's text or call. Count only the last of an `id`. */
  | {
      readonly kind: "message";
      readonly id: string;
      readonly model: string;
      readonly usage: TokenUsage;
      /** What may change its price, such as `fast`, or `us` for the region. */
      readonly terms?: readonly string[];
      readonly webSearches?: number;
      /** Another model's part in the reply that follows. */
      readonly isAdvice?: boolean;
    }
  | { readonly kind: "compaction" }
  | { readonly kind: "api-failure"; readonly text: string }
  /** A row that is unknown, broken, or over 16 MB. */
  | { readonly kind: "other" };

/** What a call does, whatever the host names its tool. */
export type CallAction =
  | { readonly kind: "write" | "read"; readonly file: string }
  | { readonly kind: "patch"; readonly files: readonly { readonly file: string }[] }
  | { readonly kind: "shell"; readonly command: string }
  | { readonly kind: "skill" | "agent"; readonly name: string }
  | { readonly kind: "workflow" | "external" }
  | { readonly kind: "question"; readonly text: string };

export interface TokenUsage {
  /** Without what was read from the cache, or written to it. */
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite5m: number;
  readonly cacheWrite1h: number;
}
