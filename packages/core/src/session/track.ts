// What each happening means for turns, phases and agents.
import { originOf } from "../claude-code/agent-origin.js";
import { findSkill } from "../claude-code/roster.js";
import type { Outcome } from "../contract/context.js";
import type { Happening } from "../happening.js";
import type { Runtime } from "../plan.js";
import { phaseOf, skillMember } from "./classes.js";
import type { Journal } from "./journal.js";
import { removeExpiredSessions } from "./sessions.js";
import { scopeOf, threadKey } from "./state.js";

/** Runs before the modes, so that they see the actor as the happening leaves it. */
export function trackArrival(happening: Happening, journal: Journal, runtime: Runtime): void {
  trackAgent(happening, journal);
  if (happening.kind === "prompt" || happening.kind === "skillTyped")
    trackPrompt(happening, journal, runtime);
  if (happening.kind === "afterTool" && journal.state.calls.some(({ id }) => id === happening.call.id)) {
    const { failed, forked, agentId } = happening.result;
    journal.record({ type: "return", id: happening.call.id, failed, forked, agentId });
  }
}

/** A call moves a phase only once no mode has refused it. */
export function trackCall(
  happening: Happening,
  { verdict }: Outcome,
  journal: Journal,
  runtime: Runtime,
): void {
  if (happening.kind !== "beforeTool" || verdict === "block") return;
  const { id, action } = happening.call;
  const by = happening.agent;
  if (action?.kind === "agent") journal.record({ type: "agent-call", id, by, agentType: action.name });
  if (action?.kind === "skill") {
    const skill = findSkill(action.name, runtime.root, runtime.platform);
    journal.record({ type: "skill-call", id, by, skill, asked: verdict === "ask" });
  }
}

function trackAgent({ kind, agent, transcript }: Happening, journal: Journal): void {
  if (agent?.id === undefined) return;
  const thread = journal.state.threads[threadKey(agent.id)];
  if (!thread) journal.record({ type: "start", agentId: agent.id, agentType: agent.type });
  if (kind === "beforeTool" && !thread?.traced) {
    journal.record({ type: "trace", agentId: agent.id, origin: originOf(agent.id, transcript) });
  }
}

/** A typed skill arrives as two happenings, in either order, and whichever comes first starts the turn. */
function trackPrompt(
  happening: Happening & { kind: "prompt" | "skillTyped" },
  journal: Journal,
  { root, plan, platform }: Runtime,
): void {
  const { state } = journal;
  const id = happening.promptId;
  const isNewTurn = id === undefined ? happening.kind === "prompt" : id !== state.turn.id;
  if (isNewTurn || state.damaged) {
    if (state.turn.id === undefined) removeExpiredSessions(root);
    const [opener] = phaseOf(plan.classes, scopeOf(state, undefined).steps).history;
    journal.record({
      type: "turn",
      id,
      at: Math.max(Date.now(), state.turn.at + 1),
      keepsPhase: opener?.class.sticky === true,
    });
  }
  if (happening.skill === undefined) return;
  const skill = findSkill(happening.skill, root, platform);
  // Until the host confirms it, an unknown `/word` is plain text, and must not end a sticky phase.
  if (happening.kind === "skillTyped" || skillMember(plan.classes, skill.names)) {
    journal.record({ type: "typed", skill });
  }
}
