// A session's state is what its journal's records add up to. It holds names, never territories, so that
// an edit to the config takes hold in the middle of a phase.
import type { Skill } from "./host-event.js";

/** More calls than this in flight at once can only be calls that never ran. */
const MAX_OPEN_CALLS = 64;
const MAIN = "main";

export interface Step extends Skill {
  readonly callId?: string;
  /** A forked skill that has ended: its territory is gone. */
  readonly returned?: boolean;
}

/** What an actor stands under: the agents that led to it, and the skills called on the way, in order. */
export interface Scope {
  readonly agents: readonly string[];
  readonly steps: readonly Step[];
  /** The index among `agents` of one that a workflow started. */
  readonly fromWorkflow?: number;
}

/** What started an agent: a call, a forked skill or a workflow. */
export type AgentOrigin = { readonly callId: string } | "fork" | "workflow";

/** The main thread, or a subagent. */
interface Thread {
  inherited: Scope;
  steps: Step[];
  /** Until then, `inherited` comes from the likeliest call. */
  traced: boolean;
}

interface OpenCall {
  readonly id: string;
  readonly thread: string;
  /** What an agent that this call starts inherits. */
  readonly scope: Scope;
  readonly agentType?: string;
  readonly skill?: Skill;
  claimed?: boolean;
}

export interface State {
  /** A record could not be read. The next turn starts clean. */
  damaged: boolean;
  /** `at` is when it began, and differs for each. */
  turn: { id?: string; at: number; hasTypedSkill: boolean };
  threads: Record<string, Thread>;
  calls: OpenCall[];
  /** What the agents of the latest workflow inherit, and the turn that started it. */
  workflow?: { readonly scope: Scope; readonly turn: number };
  /** Digests of the prompts that the model has scheduled. */
  scheduled?: readonly string[];
  /** How often something has happened, by key: in this turn, and in the session. */
  turnCounts: Record<string, number>;
  sessionCounts: Record<string, number>;
}

type Agent = { readonly id?: string; readonly type: string };

export type StateRecord =
  | { readonly type: "turn"; readonly id?: string; readonly at: number; readonly keepsPhase: boolean }
  | { readonly type: "typed"; readonly skill: Skill }
  /** A person has ended the main thread's phase. */
  | { readonly type: "close" }
  | { readonly type: "agent-call"; readonly id: string; readonly by?: Agent; readonly agentType: string }
  | { readonly type: "workflow-call"; readonly by?: Agent }
  | { readonly type: "schedule"; readonly prompts: readonly string[] }
  /** With `asked`, the caller's phase waits for the call's return, since the user or the host may still say no. */
  | {
      readonly type: "skill-call";
      readonly id: string;
      readonly by?: Agent;
      readonly skill: Skill;
      readonly asked: boolean;
    }
  | {
      readonly type: "return";
      readonly id: string;
      readonly failed: boolean;
      readonly forked: boolean;
      readonly agentId?: string;
    }
  | { readonly type: "start"; readonly agentId: string; readonly agentType: string }
  | {
      readonly type: "trace";
      readonly agentId: string;
      readonly origin?: AgentOrigin;
    }
  | { readonly type: "count"; readonly key: string; readonly per: "turn" | "session" };

export function emptyState(): State {
  return {
    damaged: false,
    turn: { at: 0, hasTypedSkill: false },
    threads: {},
    calls: [],
    turnCounts: {},
    sessionCounts: {},
  };
}

export function threadKey(agentId: string | undefined): string {
  return agentId === undefined ? MAIN : `agent:${agentId}`;
}

export function scopeOf(state: State, agent: Agent | undefined): Scope {
  const thread = state.threads[threadKey(agent?.id)];
  return {
    agents: [...(thread?.inherited.agents ?? []), ...(agent ? [agent.type] : [])],
    steps: [...(thread?.inherited.steps ?? []), ...(thread?.steps ?? [])],
    fromWorkflow: thread?.inherited.fromWorkflow,
  };
}

/** The ids of the agents that workflows have started. */
export function workflowAgents({ threads }: State): string[] {
  return Object.keys(threads).flatMap((key) =>
    threads[key]?.inherited.fromWorkflow === undefined ? [] : key.slice("agent:".length),
  );
}

/** The client takes `Code Reviewer` for `code-reviewer`. */
export function agentKey(type: string): string {
  return type.toLowerCase().replace(/[\s_-]/g, "");
}

type Reducers = {
  [Type in StateRecord["type"]]: (state: State, record: StateRecord & { type: Type }) => void;
};

const REDUCERS: Reducers = {
  turn(state, { id, at, keepsPhase }) {
    if (!keepsPhase) threadOf(state, MAIN).steps = [];
    state.calls = state.calls.filter((call) => !(call.skill && call.thread === MAIN));
    Object.assign(state, { damaged: false, turn: { id, at, hasTypedSkill: false }, turnCounts: {} });
  },
  typed(state, { skill }) {
    const main = threadOf(state, MAIN);
    main.steps = state.turn.hasTypedSkill ? [...main.steps, skill] : [skill];
    state.turn.hasTypedSkill = true;
  },
  close(state) {
    threadOf(state, MAIN).steps = [];
  },
  "agent-call"(state, { id, by, agentType }) {
    open(state, { id, thread: threadKey(by?.id), scope: scopeOf(state, by), agentType });
  },
  "workflow-call"(state, { by }) {
    const scope = scopeOf(state, by);
    state.workflow = { scope: { ...scope, fromWorkflow: scope.agents.length }, turn: state.turn.at };
  },

  schedule(state, { prompts }) {
    state.scheduled = prompts;
  },

  "skill-call"(state, { id, by, skill, asked }) {
    const scope = scopeOf(state, by);
    const thread = threadKey(by?.id);
    open(state, { id, thread, scope: { ...scope, steps: [...scope.steps, skill] }, skill });
    if (!asked) threadOf(state, thread).steps.push({ ...skill, callId: id });
  },
  return(state, { id, failed, forked, agentId }) {
    const call = state.calls.findLast((each) => each.id === id);
    if (!call) return;
    state.calls = state.calls.filter((each) => each !== call);
    if (agentId) Object.assign(threadOf(state, threadKey(agentId)), { inherited: call.scope, traced: true });
    if (!call.skill) return;
    const caller = threadOf(state, call.thread);
    caller.steps = caller.steps.filter((step) => step.callId !== id);
    if (!failed) caller.steps.push({ ...call.skill, returned: forked });
  },
  start(state, { agentId, agentType }) {
    // A message to a finished agent starts it again under the same id.
    if (state.threads[threadKey(agentId)]) return;
    const call = state.calls.findLast(
      (each) =>
        !each.claimed && each.agentType !== undefined && agentKey(each.agentType) === agentKey(agentType),
    );
    if (call) call.claimed = true;
    const mayBeFork =
      state.calls.some(({ skill }) => skill) ||
      (state.turn.hasTypedSkill && state.workflow?.turn !== state.turn.at);
    const ofWorkflow = mayBeFork ? undefined : state.workflow?.scope;
    threadOf(state, threadKey(agentId)).inherited = call?.scope ?? ofWorkflow ?? forkScope(state);
  },
  trace(state, { agentId, origin }) {
    const thread = threadOf(state, threadKey(agentId));
    if (thread.traced) return;
    const scope =
      typeof origin === "string"
        ? { fork: forkScope(state), workflow: state.workflow?.scope }[origin]
        : state.calls.find(({ id }) => id === origin?.callId)?.scope;
    Object.assign(thread, { inherited: scope ?? thread.inherited, traced: true });
  },
  count(state, { key, per }) {
    const counts = per === "turn" ? state.turnCounts : state.sessionCounts;
    counts[key] = (counts[key] ?? 0) + 1;
  },
};

/** Throws on a record of an unknown type. */
export function apply(state: State, record: StateRecord): void {
  (REDUCERS[record.type] as (state: State, record: StateRecord) => void)(state, record);
}

/** An agent with no call of its own belongs to the skill in flight, or else to the typed one. */
function forkScope(state: State): Scope {
  return state.calls.findLast((call) => call.skill)?.scope ?? scopeOf(state, undefined);
}

function threadOf(state: State, key: string): Thread {
  state.threads[key] ??= { inherited: { agents: [], steps: [] }, steps: [], traced: false };
  return state.threads[key];
}

function open(state: State, call: OpenCall): void {
  state.calls = [...state.calls, call].slice(-MAX_OPEN_CALLS);
}
