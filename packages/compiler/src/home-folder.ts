import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { attempt } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";

/** The settings there are the person's own, so their entries would start a missing launcher in every project. */
export function refuseHomeFolder(root: string): void {
  const real = (path: string): string => attempt(() => realpathSync.native(path)) ?? path;
  if (real(root) !== real(homedir())) return;
  throw new ProjectError(
    `${root} is your home folder, and hooks there would break every other project. Nothing was written. Run this in a project's folder, or \`nerviz init --user\` for rules of your own in all of them.`,
  );
}
