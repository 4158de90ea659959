import type { Actor } from "./contract/actor.js";
import type { Outcome } from "./contract/context.js";
import { withAsksAsBlocks } from "./dispatch/allowance.js";
import { decide } from "./dispatch/decision.js";
import { logOutcome } from "./dispatch/log.js";
import { type Scene, sceneOf } from "./dispatch/scene.js";
import { closingVerdicts } from "./dispatch/setup-verdicts.js";
import { type Dispatched, dispatch } from "./dispatch/stages.js";
import type { Effects } from "./ports/changes.js";
import type { Engine } from "./ports/engine.js";
import type { Decision } from "./ports/host.js";
import type { HostEvent } from "./ports/host-event.js";
import { trackCall } from "./session/track.js";

export interface Judgement {
  readonly decision: Decision;
  readonly outcome: Outcome;
  readonly actor: Actor;
  readonly effects: Effects;
}

/** The whole way from an event to a decision. A hook, a dry run and the tester all call this. */
export async function judge(event: HostEvent, engine: Engine): Promise<Judgement> {
  const scene = await sceneOf(event, engine);
  if (event.kind === "prompt") await scene.changes.beginTurn();
  const outcome = await dispatch(scene);
  trackCall(outcome, scene);
  await trackChanges(outcome, scene);
  await logOutcome(outcome, scene);

  const verdicts = [...outcome.results.flatMap((each) => each.verdicts), ...closingVerdicts(scene)];
  const decision = await decide(withAsksAsBlocks(verdicts, scene), outcome.code, scene);
  return { decision, outcome, actor: scene.actor, effects: scene.effects };
}

async function trackChanges(
  { verdict, results }: Dispatched,
  { event, changes, effects }: Scene,
): Promise<void> {
  if (event.kind === "beforeTool" && verdict !== "block") await changes.beginCall(event.call, effects);
  if (event.kind === "backgroundEnd") await changes.endBackgroundCall(event.callId);
  if (event.kind === "stop" || event.kind === "agentStop")
    await changes.endWork(results.filter(({ holdsChanges }) => holdsChanges).map(({ mode }) => mode));
}
