// What each event means for turns, phases and agents.

import { digestOf } from "@nerviz/basics";
import type { Outcome } from "../contract/context.js";
import type { Engine } from "../ports/engine.js";
import type { HostEvent, Skill } from "../ports/host-event.js";
import { type State, scopeOf, threadKey } from "../ports/state.js";
import type { Journal } from "../ports/storage.js";
import { phaseOf, skillMember } from "./classes.js";

interface Arrival {
  readonly event: HostEvent;
  readonly journal: Journal;
  readonly engine: Engine;
  readonly skill: Skill | undefined;
}

/** Runs before the modes, so that they see the actor as the event leaves it. */
export function trackArrival(arrival: Arrival): void {
  const { event, journal } = arrival;
  trackAgent(arrival);
  if (event.kind === "prompt" || event.kind === "skillTyped") trackPrompt(arrival);
  if (event.kind === "stop") {
    const prompts = (event.scheduled ?? []).map((text) => digestOf(text.trim()));
    if (prompts.join() !== (journal.state.scheduled ?? []).join())
      journal.record({ type: "schedule", prompts });
  }
  if (event.kind === "afterTool" && journal.state.calls.some(({ id }) => id === event.call.id)) {
    const { failed, forked, agentId } = event.result;
    journal.record({ type: "return", id: event.call.id, failed, forked, agentId });
  }
}

/** A call moves a phase only once no mode has refused it. */
export function trackCall({ verdict }: Outcome, { event, journal, skill }: Arrival): void {
  if (event.kind !== "beforeTool" || verdict === "block") return;
  const { id, action } = event.call;
  const by = event.agent;
  if (action?.kind === "agent") journal.record({ type: "agent-call", id, by, agentType: action.name });
  if (action?.kind === "workflow") journal.record({ type: "workflow-call", by });
  if (skill) journal.record({ type: "skill-call", id, by, skill, asked: true });
}

export function isScheduled(event: HostEvent, { scheduled = [] }: State): boolean {
  return "text" in event && event.text !== undefined && scheduled.includes(digestOf(event.text.trim()));
}

function trackAgent({ event: { kind, agent, transcript }, journal, engine }: Arrival): void {
  if (agent?.id === undefined) return;
  const thread = journal.state.threads[threadKey(agent.id)];
  if (!thread) journal.record({ type: "start", agentId: agent.id, agentType: agent.type });
  if (kind === "beforeTool" && !thread?.traced) {
    journal.record({ type: "trace", agentId: agent.id, origin: engine.host.originOf(agent.id, transcript) });
  }
}

/** A typed skill arrives as two events, in either order, and whichever comes first starts the turn. */
function trackPrompt({ event, journal, skill, engine: { plan, now } }: Arrival): void {
  const { state } = journal;
  const id = event.promptId;
  const isNewTurn = id === undefined ? event.kind === "prompt" : id !== state.turn.id;
  const [opener] = phaseOf(plan.classes, scopeOf(state, undefined).steps).history;
  // Only a person ends a phase, or types another.
  const isOwnPrompt = opener !== undefined && isScheduled(event, state);
  if (isNewTurn || state.damaged) {
    journal.record({
      type: "turn",
      id,
      at: Math.max(now(), state.turn.at + 1),
      keepsPhase: isOwnPrompt || opener?.class.sticky === true,
    });
  }
  if (!skill || isOwnPrompt) return;
  // Until the host confirms it, an unknown `/word` is plain text, and must not end a sticky phase.
  if (event.kind === "skillTyped" || skillMember(plan.classes, skill.names)) {
    journal.record({ type: "typed", skill });
  }
}
