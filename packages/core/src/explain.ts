import { findSkill } from "./claude-code/roster.js";
import type { Actor } from "./contract/actor.js";
import type { Outcome } from "./contract/context.js";
import { sceneOf } from "./dispatch/scene.js";
import { judge } from "./dispatch/stages.js";
import type { Effects } from "./effects/effects.js";
import type { Action, Happening } from "./happening.js";
import type { Runtime } from "./plan.js";
import { Journal } from "./session/journal.js";

export interface Question {
  readonly call: { readonly command: string } | { readonly write: string };
  readonly cwd: string;
  readonly as?: { readonly skill: string } | { readonly agent: string };
}

export interface Explanation {
  readonly actor: Actor;
  readonly effects: Effects;
  readonly outcome: Outcome;
}

/** Judges a call that nobody made. Whatever the modes would save goes to `scratch`, and only judges run. */
export async function explain(
  { call, cwd, as }: Question,
  runtime: Runtime,
  scratch: string,
): Promise<Explanation> {
  const action: Action =
    "command" in call
      ? { kind: "shell", command: call.command, dialect: "bash" }
      : { kind: "write", file: call.write, contentAfter: () => undefined };
  const happening: Happening = {
    kind: "beforeTool",
    call: { id: "", tool: "", input: {}, action },
    session: "explain",
    promptId: undefined,
    transcript: undefined,
    cwd,
    agent: as && "agent" in as ? { type: as.agent } : undefined,
  };
  const journal = new Journal(scratch, happening.session);
  if (as && "skill" in as)
    journal.record({ type: "typed", skill: findSkill(as.skill, runtime.root, runtime.platform) });
  const scene = await sceneOf(happening, journal, { ...runtime, dryRun: true });
  return { actor: scene.actor, effects: scene.effects, outcome: await judge(scene) };
}
