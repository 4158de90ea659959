import type { Program, ShellEvent } from "@nerviz/core";
import { isCallOf } from "@nerviz/shell/calls";
import type { Before } from "./options.js";

export function callsNamedBy({ command }: Before, { programs }: ShellEvent, root: string): Program[] {
  return programs.filter(
    (program) => isForReal(program) && command.some((pattern) => isCallOf(program, pattern, root)),
  );
}

export function isPush(program: Program): boolean {
  return program.git?.command === "push" && !program.git.options.delete && isForReal(program);
}

function isForReal({ argv, git, within }: Program): boolean {
  return (
    within !== "remote" &&
    !git?.options["dry-run"] &&
    !argv.some((word) => word === "--help" || word === "--dry-run")
  );
}
