// How facts open, grow and close runs.
import { isPlain, newRun, noDetails, type Run, runId, type Step } from "../run.js";
import { addEvent, addFiles } from "./events.js";
import type { Fact, TurnMark } from "./facts.js";
import { openRun, type Place, placeOf, type State, touch } from "./state.js";

const MAX_CALLS = 200;
const PLAIN = "prompt";

type Reducers = { [Type in Fact["type"]]: (state: State, fact: Fact & { type: Type }) => void };

const REDUCERS: Reducers = {
  // A typed skill is told of twice, in either order: as a prompt, and as a skill.
  prompt(state, { turn, text, keepsPhase, at }) {
    const isNewTurn = enterTurn(state, turn);
    state.turn.prompt ??= text;
    const earlier = openRun(state)?.run;
    if (earlier && isNewTurn && (!keepsPhase || isPlain(earlier))) earlier.closedAt = turn.start;
    const live = openRun(state);
    if (!live) return void (isNewTurn && open(state, newStep("prompt", PLAIN, turn.start), "prompt"));
    if (live.run.start === turn.start) live.details.prompt ??= text;
    else if (!text.startsWith("/")) addEvent(state, { kind: "prompt", text, at });
  },
  typed(state, { turn, name, skipped, at }) {
    enterTurn(state, turn);
    const earlier = openRun(state)?.run;
    if (earlier && earlier.start < turn.start) earlier.closedAt = turn.start;
    if (skipped && earlier?.start === turn.start && isPlain(earlier)) state.runs.pop();
    const step = newStep("skill", name, turn.start);
    addStep(state, step, placeOf(state, undefined, at), skipped ? undefined : "user");
  },
  skill(state, { callId, name, skipped, agentId, at }) {
    const step = { ...newStep("skill", name, at), callId, isAside: agentId !== undefined || undefined };
    const caller = placeOf(state, agentId, at);
    // No event marks a skill's end, so the main thread's skills follow one another.
    addStep(
      state,
      step,
      caller && !agentId ? { ...caller, index: 0 } : caller,
      skipped || agentId ? undefined : "model",
    );
  },
  "agent-call"(state, { callId, name, agentId, at }) {
    state.calls = [...state.calls.slice(-MAX_CALLS), { id: callId, name, at, by: agentId }];
  },
  agent(state, { name, skipped, agentId, at }) {
    const known = placeOf(state, agentId, at);
    if (known?.step && known.live === openRun(state))
      return void Object.assign(known.step, { isRunning: true });
    // Which call it answers is a guess until the link comes.
    const call = known
      ? undefined
      : (state.calls.find(({ started }) => started === agentId) ??
        state.calls.findLast((each) => !each.started && each.name.toLowerCase() === name.toLowerCase()));
    if (call) call.started = agentId;
    const caller = (call && placeOf(state, call.by, call.at)) ?? placeOf(state, undefined, at);
    addStep(
      state,
      { ...newStep("agent", name, at), agentId, isRunning: true },
      caller,
      skipped ? undefined : "model",
    );
  },
  link(state, { callId, started, at }) {
    const call = state.calls.find(({ id }) => id === callId);
    if (call) call.started = started;
    const agent = placeOf(state, started, at);
    if (!agent?.step) return;
    const { steps } = agent.live.run;
    const fork = steps.find((step) => step.callId === callId);
    if (fork) fork.isAside = true;
    const caller = call && placeOf(state, call.by, call.at);
    const parent = fork
      ? steps.indexOf(fork)
      : caller?.live === agent.live
        ? caller.index
        : agent.step.parent;
    if (agent.index > 0 && parent !== agent.index) agent.step.parent = parent;
  },
  files: (state, { paths, agentId, at }) => addFiles(placeOf(state, agentId, at), paths, at),
  event: (state, { event, key, agentId, at }) => addEvent(state, { ...event, agentId, at }, key),
  stop(state, { agentId, at }) {
    const place = placeOf(state, agentId, at);
    if (place) touch(place, at);
    if (place?.step) place.step.isRunning = undefined;
  },
  end(state, { at }) {
    for (const { run } of state.runs) {
      run.closedAt ??= at;
      for (const step of run.steps) step.isRunning = undefined;
    }
  },
};

export function fold(state: State, fact: Fact): void {
  (REDUCERS[fact.type] as (state: State, fact: Fact) => void)(state, fact);
}

export function newStep(kind: Step["kind"], name: string, at: number): Step {
  return { name, kind, start: at, end: at, usage: [] };
}

function enterTurn(state: State, turn: TurnMark): boolean {
  if (turn.start === state.turn.start) return false;
  state.turn = { ...turn };
  return true;
}

/** A node of its caller's run. Else, given an origin, it opens a run that counts from the turn's prompt. */
function addStep(
  state: State,
  step: Step,
  caller: Place | undefined,
  origin: Run["origin"] | undefined,
): void {
  if (caller && origin && isPlain(caller.live.run) && caller.live === openRun(state)) {
    const { run } = caller.live;
    // Under its old id, it replaces what the ledger has of the turn.
    const id = run.revision > 0 ? run.id : idFor(run.start, step, state);
    caller.live.run = {
      ...run,
      id,
      origin,
      end: Math.max(run.end, step.end),
      steps: [step, ...run.steps.slice(1)],
    };
  } else if (caller) {
    caller.live.run.steps.push({ ...step, parent: caller.index });
    touch(caller, step.start);
  } else if (origin && !openRun(state)) open(state, step, origin);
}

function open(state: State, step: Step, origin: Run["origin"]): void {
  const { session, turn, runs } = state;
  const start = Math.max(turn.start || step.start, runs.at(-1)?.run.closedAt ?? 0);
  const run = newRun(step, { id: idFor(start, step, state), session, origin, start });
  runs.push({ run, details: { ...noDetails(), prompt: turn.prompt }, offset: turn.offset, keys: [] });
}

function idFor(start: number, { name }: Step, { session }: State): string {
  return runId(start, name, `${session.slice(0, 8)}${String(start % 1000).padStart(3, "0")}`);
}
