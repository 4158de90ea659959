import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { serveApi } from "./api.js";
import { type Sandbox, spawnClient } from "./isolation.js";
import { ScriptedModel } from "./model.js";
import type { Script } from "./script.js";

const FLAGS = [
  ["--print", "--verbose"],
  ["--input-format", "stream-json"],
  ["--output-format", "stream-json"],
  ["--permission-mode", "acceptEdits"],
  ["--allowedTools", "Bash,Skill,Agent"],
].flat();

export interface Conversation {
  /**
   * Each is typed once the turn before it has ended, and a function runs then. A background task that
   * finishes between two prompts ends a turn of its own, so hold it at a meeting.
   */
  readonly prompts: readonly (string | (() => string | Promise<string>))[];
  readonly script: Script;
  /** More arguments for the client. */
  readonly args?: readonly string[];
  /** More variables for the client, its hooks and its shell. A PATH comes before the usual one. */
  readonly env?: Readonly<Record<string, string>>;
}

export interface Played {
  /** What was new to the model before each turn of a lane. So `sent()[1]` holds the result of turn 0. */
  sent(lane?: string): readonly string[];
  /** The messages that the user was shown, by prompt. */
  readonly shown: readonly string[];
  readonly loaded: Loaded;
  /** What the client itself says that the session has cost, in USD. */
  readonly cost: number;
}

/** What the client says that it has found, as it starts its first turn. */
export interface Loaded {
  readonly slash_commands: readonly string[];
  readonly agents: readonly string[];
  readonly plugins: readonly { readonly path: string }[];
  readonly mcp_servers: readonly { readonly name: string }[];
}

interface ClientEvent extends Loaded {
  readonly type: string;
  readonly subtype?: string;
  readonly content?: string;
  readonly is_error?: boolean;
  readonly total_cost_usd?: number;
}

/** Throws unless the client plays the whole script and exits cleanly. */
export async function play(
  sandbox: Sandbox,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<Played> {
  const model = new ScriptedModel(conversation.script);
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort(signal.reason), { signal: stop.signal });
  try {
    await serveApi(sandbox.socket, model, stop);
    const args = [...FLAGS, ...(conversation.args ?? [])];
    const client = spawnClient(sandbox, args, stop.signal, conversation.env);
    const [{ shown, loaded, cost }, stderr, [code]] = await Promise.all([
      converse(client, conversation.prompts),
      text(client.stderr),
      once(client, "close"),
    ]);
    stop.signal.throwIfAborted();
    if (code !== 0) throw new Error(`The client ended with code ${code}: ${stderr}`);
    const unplayed = model.unplayed();
    if (unplayed.length > 0) throw new Error(`Turns were left unplayed: ${unplayed.join(", ")}.`);
    if (!loaded) throw new Error("The client never said what it had loaded.");
    return { sent: (lane = "main") => model.sent(lane), shown, loaded, cost };
  } finally {
    stop.abort();
  }
}

async function converse(
  client: ChildProcessWithoutNullStreams,
  prompts: Conversation["prompts"],
): Promise<{ shown: string[]; loaded: Loaded | undefined; cost: number }> {
  let cost = 0;
  const shown: string[][] = [];
  let loaded: Loaded | undefined;
  const typeNext = async (): Promise<unknown> => {
    const prompt = prompts[shown.length];
    if (prompt === undefined) return client.stdin.end();
    shown.push([]);
    const content = typeof prompt === "string" ? prompt : await prompt();
    return client.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  };
  // An early exit shows in the exit code.
  client.stdin.on("error", () => {});
  await typeNext();
  for await (const line of createInterface({ input: client.stdout })) {
    const event: ClientEvent = JSON.parse(line);
    if (event.subtype === "init") loaded ??= event;
    if (event.subtype === "informational") shown.at(-1)?.push(event.content ?? "");
    if (event.type !== "result") continue;
    if (event.is_error) throw new Error(`A turn ended in an error: ${line}`);
    cost = event.total_cost_usd ?? cost;
    await typeNext();
  }
  return { shown: shown.map((messages) => messages.join("\n")), loaded, cost };
}
