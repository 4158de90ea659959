// Loaded only for a shell call, with the parser.

import { among } from "@nerviz/basics";
import { analyze } from "@nerviz/shell";
import type { Program, ReadEvent, ShellEvent } from "../contract/events.js";
import type { ProjectPaths } from "../paths/project-paths.js";
import type { Effects } from "../ports/changes.js";
import type { ToolAction } from "../ports/host-event.js";
import type { Plan } from "../ports/plan.js";
import { planWrites } from "./shell-writes.js";
import { writeEvent } from "./write-event.js";

const COMMITTING = "commit merge cherry-pick revert am";
const NOT_COMMITTING = ["dry-run", "help", "abort", "quit", "skip", "no-commit"];

export async function shellEffects(
  { command, dialect }: ToolAction & { kind: "shell" },
  cwd: string,
  plan: Plan,
  paths: ProjectPaths,
): Promise<Effects & { readonly shell: ShellEvent }> {
  const { home, env } = paths.platform;
  const { unknown, problem, isMalformed, ...named } = await analyze(command, {
    dialect,
    cwd,
    home,
    env,
  });
  const programs = named.programs.map((program) =>
    mayCommit(program) ? { ...program, commits: true } : program,
  );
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

function mayCommit({ git, within }: Program): boolean {
  return (
    within !== "remote" &&
    among(COMMITTING, git?.command) &&
    !NOT_COMMITTING.some((name) => git?.options[name])
  );
}
