import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Fields } from "@nerviz/basics";
import { pause } from "@nerviz/basics";
import type { Client } from "./client.js";
import { type Files, writeFiles } from "./files.js";
import { gitIn } from "./git.js";
import { combine, type PendingResult, pending, type Result } from "./result.js";
import { type Spent, TranscriptWriter } from "./transcript.js";

const CLOCK_TICKS_MS = 20;

/** What the main thread and a subagent can both do. A call that is refused or asked about does not happen. */
abstract class Thread {
  /** @internal */
  protected readonly writer: TranscriptWriter;
  /** @internal */
  protected readonly client: Client;
  /** @internal */
  protected readonly identity: Fields;
  private wasHeld = false;

  /** @internal */
  constructor(client: Client, identity: Fields) {
    this.client = client;
    this.identity = identity;
    this.writer = new TranscriptWriter(client.transcriptOf(identity.agent_id));
  }

  /** Each prompt, call and result is written to it. */
  get transcriptFile(): string {
    return this.writer.file;
  }

  /** The model says something. No hook fires: it shows only in the transcript. */
  say(text: string, spent: Spent = {}): void {
    this.writer.text(text, spent);
  }

  write(path: string, content = ""): PendingResult {
    const file = this.absolute(path);
    return this.tool("Write", { file_path: file, content }, () => this.save(file, content));
  }

  edit(path: string, oldText: string, newText: string): PendingResult {
    const file = this.absolute(path);
    const edited = (): string => readFileSync(file, "utf8").replace(oldText, () => newText);
    const input = { file_path: file, old_string: oldText, new_string: newText, replace_all: false };
    return this.tool("Edit", input, () => this.save(file, edited()));
  }

  read(path: string): PendingResult {
    return this.tool("Read", { file_path: this.absolute(path) });
  }

  /** The command is never executed. `effect` stands for what it did, and a text that it returns for its output. */
  shell(command: string, effect?: () => unknown): PendingResult {
    return this.tool("Bash", { command }, effect);
  }

  skill(name: string): PendingResult {
    return this.tool("Skill", { skill: name });
  }

  /** The model asks the user. `answer` may take its time. */
  ask(question: string, answer: () => string | Promise<string>): PendingResult {
    const input = { questions: [{ question }] };
    return this.tool("AskUserQuestion", input, async () =>
      Object.assign(input, { answers: { [question]: await answer() } }),
    );
  }

  /** A whole call: the event before it, the effect, and the event after. An effect that throws fails the call. */
  tool(name: string, input: Fields, effect?: () => unknown): PendingResult {
    const call = { tool_name: name, tool_input: input, tool_use_id: `toolu_${randomUUID()}` };
    const play = async (): Promise<Result> => {
      this.writer.call(call.tool_use_id, name, input);
      const before = await this.send("PreToolUse", call);
      if (before.verdict !== "pass") {
        this.writer.result(call.tool_use_id, before.reason, true);
        return before;
      }
      try {
        const output = await effect?.();
        this.writer.result(call.tool_use_id, typeof output === "string" ? output : "", false);
      } catch (error) {
        this.writer.result(call.tool_use_id, String(error), true);
        return combine(before, await this.send("PostToolUseFailure", { ...call, error: String(error) }));
      }
      return combine(before, await this.send("PostToolUse", { ...call, tool_response: {} }));
    };
    return pending(`${name} ${JSON.stringify(input).slice(0, 200)}`, play());
  }

  /** A subagent of this thread. Nothing happens until its `start()`. */
  agent(type: string): Agent {
    return new Agent(this.client, type, this);
  }

  /** Any one event, with the client's own field names. */
  send(event: string, fields: Fields = {}): PendingResult {
    return pending(event, this.client.send(event, { ...this.identity, ...fields }));
  }

  /** @internal */
  protected sendStop(event: string, answer: string): PendingResult {
    const fields = {
      stop_hook_active: this.wasHeld,
      last_assistant_message: answer,
      background_tasks: [...this.client.running.values()],
    };
    const play = async (): Promise<Result> => {
      const result = await this.send(event, fields);
      this.wasHeld = result.verdict === "block";
      if (!this.wasHeld) this.client.running.delete(this.identity.agent_id);
      return result;
    };
    return pending(event, play());
  }

  private absolute(path: string): string {
    return isAbsolute(path) ? path : join(this.client.root, path);
  }

  /** A test that is wrong about a verdict must not write all over the machine. */
  private save(file: string, content: string): void {
    if (file.startsWith(this.client.root)) writeFiles(this.client.root, { [file]: content });
  }
}

export class Session extends Thread {
  /** @internal */
  constructor(client: Client) {
    super(client, {});
  }

  get root(): string {
    return this.client.root;
  }

  /** The user's prompt, which starts a turn. `/name` types a skill. */
  prompt(text: string): PendingResult {
    this.client.promptId = randomUUID();
    const skill = /^\/([\w:-]+)(\s|$)/.exec(text)?.[1];
    const play = async (): Promise<Result> => {
      this.writer.prompt(text, skill);
      const submitted = await this.send("UserPromptSubmit", { prompt: text });
      if (!skill) return submitted;
      return combine(
        submitted,
        await this.send("UserPromptExpansion", { prompt: text, command_name: skill }),
      );
    };
    return pending(`the prompt ${JSON.stringify(text)}`, play());
  }

  /** The main thread tries to end its turn. */
  stop(answer = "Done."): PendingResult {
    return this.sendStop("Stop", answer);
  }

  /** Changes files behind the hooks' back, as a script or the user's editor would. */
  put(files: Files): void {
    apart(() => writeFiles(this.root, files));
  }

  /** Runs git in the project, behind the hooks' back too. */
  git(...args: string[]): string {
    return apart(() => gitIn(this.root, args));
  }
}

export class Agent extends Thread {
  /** @internal */
  constructor(
    client: Client,
    type: string,
    private readonly caller: Thread,
  ) {
    super(client, { agent_id: randomUUID(), agent_type: type });
  }

  /** Its caller's call, and then its own start. It runs in the background, as the client's agents do. */
  start(): PendingResult {
    const { agent_id, agent_type } = this.identity;
    const call = {
      tool_name: "Agent",
      tool_input: { subagent_type: agent_type },
      tool_use_id: `toolu_${randomUUID()}`,
    };
    const play = async (): Promise<Result> => {
      const called = await this.caller.send("PreToolUse", call);
      if (called.verdict !== "pass") return called;
      this.client.running.set(agent_id, { id: agent_id, type: "subagent", status: "running", agent_type });
      const started = await this.send("SubagentStart");
      const tool_response = { status: "async_launched", agentId: agent_id };
      return combine(called, started, await this.caller.send("PostToolUse", { ...call, tool_response }));
    };
    return pending(`the start of ${agent_type}`, play());
  }

  stop(answer = "Done."): PendingResult {
    return this.sendStop("SubagentStop", answer);
  }
}

/** Core tells who changed a file by when it changed, so keep the change clear of the calls around it. */
function apart<Result>(change: () => Result): Result {
  pause(CLOCK_TICKS_MS);
  const result = change();
  pause(CLOCK_TICKS_MS);
  return result;
}
