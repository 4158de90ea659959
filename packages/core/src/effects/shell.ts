// Loaded only for a shell call, with the parser.
import { analyze } from "@nerviz/shell";
import type { ReadEvent, ShellEvent } from "../contract/events.js";
import type { Action } from "../happening.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import type { Plan } from "../plan.js";
import type { Effects } from "./effects.js";
import { planWrites } from "./shell-writes.js";
import { writeEvent } from "./write-event.js";

export async function shellEffects(
  { command, dialect }: Action & { kind: "shell" },
  cwd: string,
  plan: Plan,
  paths: ProjectPaths,
): Promise<Effects & { readonly shell: ShellEvent }> {
  const { home, env } = paths.platform;
  const { programs, unknown, problem, isMalformed, ...named } = await analyze(command, {
    dialect,
    cwd,
    home,
    env,
  });
  const writes = planWrites(named.writes, paths).map((write) => writeEvent(write, "shell", plan, paths));
  const unique = new Map(named.reads.map((read) => [JSON.stringify(read), read]));
  const reads = [...unique.values()].map(
    ({ path, copiedTo, ...rest }): ReadEvent => ({
      ...rest,
      ...paths.locate(path, cwd),
      kind: "read",
      via: "shell",
      copiedTo: copiedTo && paths.locate(copiedTo, cwd).path,
    }),
  );
  return { writes, reads, problem, isMalformed, shell: { command, cwd, programs, writes, reads, unknown } };
}
