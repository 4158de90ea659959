import { digestOf, parseFields } from "@nerviz/basics";
import { readPayload } from "./claude-code/payload.js";
import { replyTo } from "./claude-code/reply.js";
import { replyToUnreadable } from "./claude-code/unreadable.js";
import { decide } from "./dispatch/decision.js";
import { type Scene, sceneOf } from "./dispatch/scene.js";
import { closingVerdicts } from "./dispatch/setup-verdicts.js";
import { type Dispatched, dispatch } from "./dispatch/stages.js";
import type { Runtime } from "./plan.js";
import type { Reply } from "./process/stdio.js";
import { Journal } from "./session/journal.js";
import { logOutcome } from "./session/log.js";
import { trackArrival, trackCall } from "./session/track.js";

/** The whole way from a payload to a reply. */
export async function handle(input: string, runtime: Runtime): Promise<Reply> {
  const payload = parseFields(input);
  if (!payload) return replyToUnreadable(input);
  const happening = readPayload(payload, runtime.root);
  if (!happening) return replyTo(payload.hook_event_name, {});

  const journal = new Journal(runtime.root, happening.session);
  trackArrival(happening, journal, runtime);
  const scene = await sceneOf(happening, journal, runtime);
  if (happening.kind === "prompt") await scene.changes.beginTurn();
  const outcome = await dispatch(scene);
  trackCall(happening, outcome, journal, runtime);
  await trackChanges(outcome, scene);
  await logOutcome(outcome, scene);

  const verdicts = [...outcome.results.flatMap((each) => each.verdicts), ...closingVerdicts(scene)];
  const reply = replyTo(payload.hook_event_name, await decide(verdicts, outcome.code, scene));
  return { ...reply, occasions: occasionsOf(scene, outcome) };
}

function occasionsOf({ happening, effects }: Scene, { verdict }: Dispatched): string[] {
  const action = "call" in happening ? happening.call.action?.kind : "";
  const programs = effects.shell?.programs.map(({ name, git }) => digestOf(git?.command ?? name)) ?? [];
  return [`${happening.kind} ${action} ${verdict}`, ...programs];
}

async function trackChanges(
  { verdict, results }: Dispatched,
  { happening, changes, effects }: Scene,
): Promise<void> {
  if (happening.kind === "beforeTool" && verdict !== "block")
    await changes.beginCall(happening.call, effects);
  if (happening.kind === "stop" || happening.kind === "agentStop") {
    await changes.endWork(results.filter(({ holdsChanges }) => holdsChanges).map(({ mode }) => mode));
  }
}
