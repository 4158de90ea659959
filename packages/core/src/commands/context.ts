import { findSkill } from "../claude-code/roster.js";
import type { CommandContext } from "../contract/commands.js";
import { currentPlatform } from "../paths/platform.js";
import { ProjectPaths } from "../paths/project-paths.js";
import type { ModePlan, Runtime } from "../plan.js";
import { Deadline } from "../process/deadline.js";
import { projectContext } from "../project/context.js";
import { actorIn } from "../session/actor.js";

export class UsageError extends Error {}

export type Invocation = Pick<CommandContext, "cwd" | "operands" | "flags" | "progress">;

/** A person is waiting and can interrupt, so the mode's time limit holds only for each piece of watched work. */
export function commandContext(mode: ModePlan, runtime: Runtime, invocation: Invocation): CommandContext {
  const { root, plan, platform } = runtime;
  const paths = new ProjectPaths(root, platform);
  const watched: CommandContext["watched"] = (work, seconds) =>
    new Deadline(mode.timeoutSeconds).run(work, seconds);
  return {
    ...projectContext(mode, runtime, paths, { running: new Set(), watched }, invocation.cwd),
    ...invocation,
    actorFor: (who) =>
      "agent" in who
        ? actorIn({ agents: [who.agent], steps: [] }, { type: who.agent }, plan.classes, paths)
        : actorIn(
            { agents: [], steps: [findSkill(who.skill, root, platform)] },
            undefined,
            plan.classes,
            paths,
          ),
    wrongUsage(message) {
      throw new UsageError(message);
    },
  };
}

/** What `context.files()` gives, for a project that has no config yet. */
export async function projectFiles(root: string): Promise<string[]> {
  const [{ listFiles }, { runProgram }] = await Promise.all([
    import("../project/files.js"),
    import("../process/run.js"),
  ]);
  const paths = new ProjectPaths(root, currentPlatform());
  return listFiles({}, root, paths, (argv, options) =>
    runProgram(argv, { ...options, root, running: new Set() }),
  );
}
