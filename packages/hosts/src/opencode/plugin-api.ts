// The part of OpenCode's plugin interface that ours uses.

export interface Part {
  readonly id?: string;
  readonly type: string;
  readonly sessionID?: string;
  readonly messageID?: string;
  readonly text?: string;
  readonly synthetic?: boolean;
  readonly tool?: string;
  readonly callID?: string;
  readonly state?: { readonly status: string; readonly input: object; readonly error?: string };
}

export interface Message {
  readonly id: string;
  readonly sessionID: string;
  readonly agent: string;
  readonly modelID?: string;
  readonly tokens?: object;
  readonly time: { readonly created: number; readonly completed?: number };
}

export interface Client {
  readonly session: {
    get(request: object): Promise<{ data?: { parentID?: string; agent?: string } }>;
    message(request: object): Promise<{ data?: { parts: readonly Part[] } }>;
    prompt(request: object): Promise<unknown>;
  };
  readonly tui: { showToast(request: object): Promise<unknown> };
}

export interface Call {
  readonly tool: string;
  readonly sessionID: string;
  readonly callID: string;
  readonly args?: object;
}

export interface BusEvent {
  readonly type: string;
  readonly properties: { readonly sessionID?: string; readonly info?: Message; readonly part?: Part };
}

export interface Hooks {
  "command.execute.before"(input: { command: string; sessionID: string }): Promise<void>;
  "chat.message"(input: object, output: { message: Message; parts: Part[] }): Promise<void>;
  "tool.execute.before"(call: Call, output: { args: object }): Promise<void>;
  "tool.execute.after"(call: Call, result?: { output?: string; metadata?: { exit?: number } }): Promise<void>;
  "experimental.text.complete"(
    input: { sessionID: string; messageID: string },
    output: { text: string },
  ): Promise<void>;
  event(input: { event: BusEvent }): Promise<void>;
  dispose(): Promise<void>;
}
