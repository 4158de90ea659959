// Becomes .opencode/plugins/nerviz.js. It runs inside OpenCode, and only carries events to a resident.
import { fileURLToPath } from "node:url";
import type { Decision } from "@nerviz/core/engine";
import { ResidentClient } from "../resident-client.js";
import type { Call, Client, Hooks } from "./plugin-api.js";

const RESIDENT = fileURLToPath(new URL("../../.claude/hooks/nerviz-resident.cjs", import.meta.url));
/** `opencode run` ends before anything can answer its idle event. */
const IS_HEADLESS = process.argv.includes("run");

interface Thread {
  /** The main thread's session. */
  readonly root: string;
  readonly isAgent: boolean;
  agent?: string;
  hasStarted?: boolean;
  /** Typed by the user, whose message is yet to come. */
  command?: string;
  /** The turn's latest text, until its stop is judged. */
  answer?: string;
}

export async function Nerviz({ client, directory }: { client: Client; directory: string }): Promise<Hooks> {
  const resident = new ResidentClient(["node", RESIDENT, "--host", "opencode"], directory);
  const run = async (payload: object): Promise<Decision> =>
    JSON.parse(await resident.call({ payload: JSON.stringify(payload) }));
  const threads = new Map<string, Thread>();
  const rows = new Map<string, object[]>();
  const openCalls = new Set<string>();
  /** OpenCode does not wait for an event, and the next call must not overtake the news of a failed one. */
  let reported: Promise<unknown> = Promise.resolve();

  async function threadOf(id: string): Promise<Thread> {
    const known = threads.get(id);
    if (known) return known;
    const { parentID, agent } = (await client.session.get({ path: { id } })).data ?? {};
    const root = parentID ? (await threadOf(parentID)).root : id;
    if (!threads.has(id)) threads.set(id, { root, isAgent: root !== id, agent });
    return threads.get(id) as Thread;
  }

  function keep(id: string, row: object, at = Date.now()): void {
    const thread = threads.get(id);
    if (!thread) return;
    const whose = thread.isAgent && { agentId: id, agentType: thread.agent };
    const kept = { timestamp: new Date(at).toISOString(), ...row, ...whose };
    rows.set(thread.root, [...(rows.get(thread.root) ?? []), kept]);
  }

  async function send(id: string, event: string, fields: object = {}): Promise<Decision> {
    const { root, isAgent, agent } = await threadOf(id);
    const whose = isAgent && { agent_id: id, agent_type: agent };
    const payload = {
      hook_event_name: event,
      session_id: root,
      cwd: directory,
      ...whose,
      ...fields,
      rows: rows.get(root),
    };
    rows.delete(root);
    const decision = await run(payload).catch((error): Decision => {
      const text = `Nerviz is not guarding this project: ${error.message}`;
      return event === "PreToolUse" ? { block: text } : { warning: text };
    });
    if (decision.warning && IS_HEADLESS) console.error(decision.warning);
    else if (decision.warning)
      client.tui.showToast({ body: { message: decision.warning, variant: "warning" } }).catch(() => {});
    return decision;
  }

  const sendCall = (
    event: string,
    { sessionID, tool, callID, args }: Call,
    error?: string,
  ): Promise<Decision> =>
    send(sessionID, event, { tool_name: tool, tool_use_id: callID, tool_input: args, error });

  /** There is no stop hook. The work goes on if there is a message newer than the model's reply. */
  async function stop(id: string, thread: Thread, noReply: boolean): Promise<void> {
    const { answer, agent } = thread;
    if (answer === undefined) return;
    thread.answer = undefined;
    const { block } = await send(id, "Stop", { answer });
    const parts = [{ type: "text", text: block, synthetic: true }];
    if (block) await client.session.prompt({ path: { id }, body: { noReply, agent, parts } });
  }

  return {
    async "command.execute.before"({ command, sessionID }) {
      (await threadOf(sessionID)).command = command;
    },
    async "chat.message"(_, { message, parts }) {
      if (parts.every(({ synthetic }) => synthetic)) return;
      const { sessionID: id } = message;
      const thread = await threadOf(id);
      const { command, isAgent, hasStarted } = thread;
      Object.assign(thread, { agent: message.agent, command: undefined, answer: "", hasStarted: true });
      const prompt = parts.flatMap(({ text, synthetic }) => (!synthetic && text) || []).join("\n");
      if (!isAgent && !hasStarted) await send(id, "SessionStart");
      keep(id, { kind: "prompt" });
      const { note } = await send(id, isAgent ? "SubagentStart" : "UserPromptSubmit", { prompt, command });
      const ids = { id: `${parts.at(-1)?.id}n`, sessionID: id, messageID: message.id };
      if (note) parts.push({ ...ids, type: "text", text: note, synthetic: true });
    },
    async "tool.execute.before"(call, { args }) {
      await reported;
      const { block } = await sendCall("PreToolUse", { ...call, args });
      if (block) throw new Error(block);
      openCalls.add(call.callID);
    },
    async "tool.execute.after"(call, result = {}) {
      openCalls.delete(call.callID);
      const { block, note } = await sendCall(
        "PostToolUse",
        call,
        result.metadata?.exit ? result.output : undefined,
      );
      if (block || note) result.output = [result.output, block, note].filter(Boolean).join("\n\n");
    },
    async "experimental.text.complete"({ sessionID: id, messageID }, { text }) {
      const thread = await threadOf(id);
      thread.answer = text;
      keep(id, { kind: "text", text });
      if (!IS_HEADLESS && !thread.isAgent) return;
      const { data } = await client.session.message({ path: { id, messageID } });
      if (!data?.parts.some(({ type }) => type === "tool")) await stop(id, thread, true);
    },
    async event({ event: { type, properties } }) {
      const { sessionID = "", info, part } = properties;
      const thread = threads.get(sessionID);
      if (!thread) return;
      if (type === "message.updated" && info?.time.completed)
        keep(
          sessionID,
          { kind: "message", id: info.id, model: info.modelID, tokens: info.tokens },
          info.time.created,
        );
      // A call that ends in an error fires no hook.
      const { tool = "", callID = "", state } = part ?? {};
      if (state?.status === "error" && openCalls.delete(callID))
        reported = sendCall("PostToolUse", { tool, callID, sessionID, args: state.input }, state.error ?? "");
      // The user's interrupt is an error too, and must not be answered with more work.
      if (type === "session.error") thread.answer = undefined;
      if (type === "session.idle" && !IS_HEADLESS && !thread.isAgent) await stop(sessionID, thread, false);
    },
    async dispose() {
      for (const [id, { isAgent }] of threads) if (!isAgent) await send(id, "SessionEnd");
      await resident.close();
    },
  };
}
