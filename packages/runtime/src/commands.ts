import type { CommandContext } from "@nerviz/core";
import {
  actorIn,
  Deadline,
  type Engine,
  type ModePlan,
  ProjectPaths,
  projectContext,
  type Skill,
} from "@nerviz/core/engine";
import { liveEngine, startProgram } from "./live.js";

export class UsageError extends Error {}

export type Arguments = Pick<CommandContext, "cwd" | "operands" | "flags" | "progress">;

/** A person is waiting and can interrupt, so the mode's time limit holds only for each piece of watched work. */
export async function commandContext(
  mode: ModePlan,
  engine: Engine,
  given: Arguments,
): Promise<CommandContext> {
  const { root, plan, platform, host } = engine;
  const paths = new ProjectPaths(engine);
  const watched: CommandContext["watched"] = (work, seconds) =>
    new Deadline(mode.timeoutSeconds).run(work, seconds);
  const skills = await Promise.all(
    plan.classes.flatMap((each) => each.skills).map((name) => host.findSkill(name, root, platform)),
  );
  const skillNamed = (name: string): Skill =>
    skills.find(({ names }) => names.includes(name)) ?? { names: [name] };
  return {
    ...projectContext(mode, engine, paths, { running: new Set(), watched }, given.cwd),
    ...given,
    actorFor: (who) =>
      "agent" in who
        ? actorIn({ agents: [who.agent], steps: [] }, { type: who.agent }, plan.classes, paths)
        : actorIn({ agents: [], steps: [skillNamed(who.skill)] }, undefined, plan.classes, paths),
    wrongUsage(message) {
      throw new UsageError(message);
    },
  };
}

/** What `context.files()` gives, for a project that has no config yet. */
export function projectFiles(root: string): Promise<string[]> {
  const plan = { id: "", hosts: [], classes: [], modes: [], notices: [], setup: {} };
  const { changes } = liveEngine({ root, plan, loadMode: () => Promise.reject() });
  return changes.files({}, root, (argv, options) =>
    startProgram(argv, { ...options, root, running: new Set() }),
  );
}
