type Fields = Readonly<Record<string, unknown>>;

export interface ToolCall {
  readonly tool: string;
  readonly input: Fields;
}

/** Fields that replace the usual ones in a message's `usage`. */
export interface Billing {
  readonly usage: Fields;
}

/** One message of the model: text, a call, or several of those. */
export type Reply = string | ToolCall | readonly (string | ToolCall | Billing)[];

/** A function runs when its turn comes, and the client waits for it. */
export type Turn = Reply | (() => Reply | Promise<Reply>);

/**
 * The model's turns, by lane. A conversation whose first message holds a lane's name plays that lane, so put
 * the name in an agent's prompt or a forked skill's text. Any other plays `main`. A spent lane says "Done."
 */
export type Script = Readonly<Record<string, readonly Turn[]>>;

export function call(tool: string, input: Fields): ToolCall {
  return { tool, input };
}

/** A relative path starts at the folder of whoever makes the call. */
export function write(path: string, content = "written\n"): ToolCall {
  return call("Write", { file_path: path, content });
}

export function read(path: string): ToolCall {
  return call("Read", { file_path: path });
}

/** The client wants the file read first. */
export function edit(path: string, oldText: string, newText: string): ToolCall {
  return call("Edit", { file_path: path, old_string: oldText, new_string: newText });
}

export function skill(name: string): ToolCall {
  return call("Skill", { skill: name });
}

/** Starts an agent that plays `lane`, and waits for it unless `input` says otherwise. */
export function agent(type: string, lane: string, input: Fields = {}): ToolCall {
  const task = { subagent_type: type, description: "A task", prompt: `Play ${lane}.` };
  return call("Agent", { ...task, run_in_background: false, ...input });
}

/** Makes turns that are held until `lanes` of them have come up, which puts a race in order. */
export function meeting(lanes: number): (reply: Reply) => Turn {
  const waiting: (() => void)[] = [];
  return (reply) => () =>
    new Promise((resolve) => {
      waiting.push(() => resolve(reply));
      if (waiting.length >= lanes) for (const release of waiting) release();
    });
}
