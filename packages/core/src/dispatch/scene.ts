import type { Actor } from "../contract/actor.js";
import { effectsAfter, effectsOf, NO_EFFECTS } from "../effects/effects.js";
import { ProjectPaths } from "../paths/project-paths.js";
import type { ChangeTracker, Effects } from "../ports/changes.js";
import type { Engine } from "../ports/engine.js";
import type { HostEvent, Skill } from "../ports/host-event.js";
import { watchesWrites } from "../ports/plan.js";
import { type Scope, scopeOf } from "../ports/state.js";
import type { Journal } from "../ports/storage.js";
import { actorIn } from "../session/actor.js";
import { trackArrival } from "../session/track.js";

/** One event, with all that is known around it. */
export interface Scene {
  readonly engine: Engine;
  readonly event: HostEvent;
  readonly journal: Journal;
  readonly paths: ProjectPaths;
  readonly changes: ChangeTracker;
  readonly scope: Scope;
  readonly actor: Actor;
  readonly effects: Effects;
  /** The skill that the prompt types, or that the call starts. */
  readonly skill: Skill | undefined;
}

export async function sceneOf(event: HostEvent, engine: Engine): Promise<Scene> {
  const name = skillNamedBy(event);
  const skill =
    name === undefined ? undefined : await engine.host.findSkill(name, engine.root, engine.platform);
  const journal = engine.storage.journalOf(event.session);
  trackArrival({ event, journal, engine, skill });
  const paths = new ProjectPaths(engine);
  const changes = engine.changes.follow(event, journal);
  const scope = scopeOf(journal.state, event.agent);
  const actor = actorIn(scope, event.agent, engine.plan.classes, paths);
  const known = { engine, event, journal, paths, changes, scope, actor, skill };
  return { ...known, effects: await effectsIn(known) };
}

function skillNamedBy(event: HostEvent): string | undefined {
  if (event.kind === "prompt" || event.kind === "skillTyped") return event.skill;
  return event.kind === "beforeTool" && event.call.action?.kind === "skill"
    ? event.call.action.name
    : undefined;
}

async function effectsIn({
  event,
  engine: { plan },
  paths,
  changes,
}: Omit<Scene, "effects">): Promise<Effects> {
  if (event.kind === "beforeTool") return effectsOf(event.call.action, event.cwd, plan, paths);
  if (event.kind !== "afterTool") return NO_EFFECTS;
  const begun = await changes.endCall(event.call, event.result);
  const isWanted = plan.modes.some(watchesWrites);
  return isWanted ? effectsAfter(event.call.action, begun ?? event, plan, paths) : NO_EFFECTS;
}
