import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Fields } from "@nerviz/basics";
import type { Reply } from "@nerviz/core/engine";
import { defaultSetup, type StandIn } from "@nerviz/hosts/setup";
import { type Result, resultOf, SILENCE } from "./result.js";

/** The `hooks` of a settings file, and what answers the events that they select. */
export interface Wiring {
  /** Left out for a host whose entries select every event, whatever the config. */
  hooks?(): Readonly<Record<string, readonly { readonly matcher?: string }[] | undefined>>;
  /** The host that each payload is put into the words of. */
  readonly standIn: StandIn;
  deliver(input: string): Promise<Reply>;
}

/** Plays Claude Code's part: it builds payloads, and delivers only those that the settings ask for. */
export class Client {
  readonly sessionId: string = randomUUID();
  promptId: string | undefined;
  /** The agents that have started and not stopped, by id. */
  readonly running: Map<unknown, Fields> = new Map();

  constructor(
    readonly root: string,
    private readonly transcripts: string,
    private readonly wiring: Wiring,
  ) {}

  /** The main thread's file, or an agent's. */
  transcriptOf(agentId?: unknown): string {
    const name = agentId ? `${this.sessionId}/subagents/agent-${agentId}` : this.sessionId;
    return join(this.transcripts, `${name}.jsonl`);
  }

  async send(event: string, fields: Fields): Promise<Result> {
    const hooks = this.wiring.hooks?.();
    if (hooks && !hooks[event]?.some(({ matcher }) => selects(matcher, fields.tool_name))) return SILENCE;
    const payload = {
      session_id: this.sessionId,
      transcript_path: this.transcriptOf(),
      cwd: this.root,
      prompt_id: this.promptId,
      hook_event_name: event,
      ...fields,
    };
    const { standIn, deliver } = this.wiring;
    const said = standIn.say(payload);
    return said ? resultOf(await deliver(JSON.stringify(said)), standIn) : SILENCE;
  }
}

/** Starts the launcher as the project's settings do. */
export function runLauncher(root: string, input: string): Promise<Reply> {
  const [, ...args] = defaultSetup.standIn.command(root) ?? ["", join(root, defaultSetup.launcher)];
  return new Promise((done) => {
    const options = { cwd: root, env: { ...process.env, CLAUDE_PROJECT_DIR: root } };
    const child = execFile(process.execPath, args, options, (_, stdout, stderr) =>
      done({ exitCode: child.exitCode as Reply["exitCode"], stdout, stderr }),
    );
    child.stdin?.end(input);
  });
}

function selects(matcher: string | undefined, tool: unknown): boolean {
  if (!matcher || matcher === "*" || typeof tool !== "string") return true;
  return /^[\w|-]+$/.test(matcher) ? matcher.split("|").includes(tool) : new RegExp(matcher).test(tool);
}
