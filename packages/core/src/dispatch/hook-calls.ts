import { once } from "@nerviz/basics";
import type { Actor } from "../contract/actor.js";
import type { CallEvent, SettingsChangeEvent, ShellEvent } from "../contract/events.js";
import type { HookName, Hooks } from "../contract/mode.js";
import { commitMessageOf } from "../effects/commit-message.js";
import { type Skill, summaryOf, type ToolCall, type ToolResult } from "../ports/host-event.js";
import { type Scope, scopeOf } from "../ports/state.js";
import { actorIn } from "../session/actor.js";
import { agentMember, skillMember } from "../session/classes.js";
import { isScheduled } from "../session/track.js";
import type { Scene } from "./scene.js";

export type HookCall = {
  [Hook in HookName]: { readonly hook: Hook; readonly event: Parameters<NonNullable<Hooks[Hook]>>[0] };
}[HookName];

type Callee = Omit<CallEvent, "callId">;

/** The hooks that an event fires, each with its event. */
export function hookCallsFor(scene: Scene): HookCall[] {
  const { event } = scene;
  switch (event.kind) {
    case "beforeTool":
      return before(event.call, scene);
    case "afterTool":
      return after(event.call, event.result, scene);
    case "sessionStart":
      return [{ hook: "sessionStart", event: { reason: event.reason } }];
    case "prompt":
      if (isScheduled(event, scene.journal.state)) return [];
      return [{ hook: "prompt", event: { text: event.text, skill: event.skill } }];
    case "agentStart":
      return [{ hook: "agentStart", event: { agent: { id: "", type: "", ...event.agent } } }];
    case "stop":
    case "agentStop": {
      const running = event.running.map((agent) =>
        actorOf(scopeOf(scene.journal.state, agent), agent, scene),
      );
      return [{ hook: event.kind, event: { answer: event.answer, running } }];
    }
    case "backgroundEnd":
      return [];
    case "review":
      return [{ hook: "beforeCommit", event: event.commit }];
    case "settingsChange":
      return [{ hook: "settingsChange", event: settingsChange(event.file, scene) }];
    case "notice":
      return [{ hook: "notice", event: event.notice }];
    case "sessionEnd":
      return [{ hook: "sessionEnd", event: { reason: event.reason } }];
    case "skillTyped":
      return [{ hook: "notice", event: { kind: "skill-typed", detail: event.skill } }];
  }
}

/** What observers hear once a mode has objected. At a stop, they have a hook of their own. */
export function objectionsTo({ event }: Scene): HookCall[] {
  if (event.kind === "settingsChange")
    return [{ hook: "objection", event: { callId: undefined, subject: event.file } }];
  if (!("call" in event)) return [];
  return [{ hook: "objection", event: { callId: event.call.id, subject: summaryOf(event.call) } }];
}

function noticeOf(kind: "question" | "answer", action: ToolCall["action"]): HookCall[] {
  return action?.kind === "question" ? [{ hook: "notice", event: { kind, detail: action.text } }] : [];
}

function before({ id: callId, tool, input, action }: ToolCall, scene: Scene): HookCall[] {
  const { writes, reads, shell } = scene.effects;
  const calls = [
    ...(scene.skill ? skillCalls(scene.skill, scene) : []),
    ...(action?.kind === "agent" ? [agentCall(action.name, scene.scope, scene)] : []),
    ...(action?.kind === "workflow" ? action.agents.map((type) => agentCall(type, scene.scope, scene)) : []),
  ];
  return [
    ...(mayWrite(action) ? [{ hook: "beforeWrites", event: { writes, shell } } as const] : []),
    ...(shell ? [{ hook: "beforeShell", event: shell } as const, ...commitsIn(shell, scene)] : []),
    ...writes.map((event): HookCall => ({ hook: "beforeWrite", event })),
    ...reads.map((event): HookCall => ({ hook: "beforeRead", event })),
    ...calls.map((event): HookCall => ({ hook: "beforeCall", event: { ...event, callId } })),
    ...noticeOf("question", action),
    { hook: "beforeTool", event: { tool, input } },
  ];
}

function after({ id, tool, input, action }: ToolCall, result: ToolResult, { effects }: Scene): HookCall[] {
  const { writes, shell } = effects;
  const finished = { callId: id, failed: result.failed, error: result.error };
  const isCall = action?.kind === "skill" || action?.kind === "agent";
  return [
    // Not a copy, which would read every file's content.
    ...writes.map((write): HookCall => ({ hook: "afterWrite", event: Object.assign(write, finished) })),
    ...(mayWrite(action) ? [{ hook: "afterWrites", event: { writes, shell, ...finished } } as const] : []),
    ...(shell ? [{ hook: "afterShell", event: { ...shell, ...finished } } as const] : []),
    ...(isCall
      ? [{ hook: "afterCall", event: { ...action, agentId: result.agentId, ...finished } } as const]
      : []),
    ...(result.failed ? [] : noticeOf("answer", action)),
    { hook: "afterTool", event: { tool, input, ...finished } },
  ];
}

function mayWrite(action: ToolCall["action"]): boolean {
  return action?.kind === "write" || action?.kind === "patch" || action?.kind === "shell";
}

function commitsIn(shell: ShellEvent, { engine, paths }: Scene): HookCall[] {
  return shell.programs.flatMap((program, index): HookCall[] => {
    if (!program.commits || program.git?.command !== "commit") return [];
    const message = commitMessageOf(program, shell, paths);
    const files = once(() => engine.changes.inCommit(shell, index));
    return [{ hook: "beforeCommit", event: { scope: "call", base: "HEAD", message, files } }];
  });
}

function settingsChange(file: string, { paths, event, engine }: Scene): SettingsChangeEvent {
  const { path, absolutePath } = paths.locate(file, event.cwd);
  return {
    file,
    switchesOff: engine.host.whySwitchedOff(path, paths.platform.readText(absolutePath), engine),
  };
}

/** A skill that forks into an agent of some class starts that agent too. */
function skillCalls(skill: Skill, scene: Scene): Callee[] {
  const { plan } = scene.engine;
  const [name = ""] = skill.names;
  const scope = { ...scene.scope, steps: [...scene.scope.steps, skill] };
  const fork = skill.forksInto === undefined ? undefined : agentCall(skill.forksInto, scope, scene);
  const callee = fork?.callee ?? actorOf(scope, scene.event.agent, scene);
  const call: Callee = {
    kind: "skill",
    name,
    class: skillMember(plan.classes, skill.names)?.class.name,
    callee,
  };
  return fork?.class === undefined ? [call] : [call, fork];
}

function agentCall(type: string, { agents, steps }: Scope, scene: Scene): Callee {
  const callee = actorOf({ agents: [...agents, type], steps }, { type }, scene);
  return {
    kind: "agent",
    name: type,
    class: agentMember(scene.engine.plan.classes, type)?.class.name,
    callee,
  };
}

function actorOf(scope: Scope, agent: Actor["agent"], { engine, paths }: Scene): Actor {
  return actorIn(scope, agent, engine.plan.classes, paths);
}
