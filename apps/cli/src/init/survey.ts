import { existsSync } from "node:fs";
import { join } from "node:path";
import { hostSetup, type Roster } from "@nerviz/hosts/setup";
import { projectFiles } from "@nerviz/runtime";
import { type Detected, Toolchains } from "@nerviz/toolchains";

/** What `init` finds in a project. */
export interface Survey {
  readonly root: string;
  readonly hasPackageJson: boolean;
  readonly skills: readonly string[];
  readonly agents: Roster["agents"];
  readonly tools: Detected;
  readonly composeFile: string | undefined;
}

export async function survey(root: string): Promise<Survey> {
  const files = await projectFiles(root);
  const { skills, agents } = hostSetup.roster(root);
  return {
    root,
    hasPackageJson: existsSync(join(root, "package.json")),
    skills: [...new Set(skills.flatMap(({ names }) => names.slice(0, 1)))],
    agents,
    tools: new Toolchains(root).detect(files),
    composeFile: files.find((file) => /^(docker-)?compose\.ya?ml$/.test(file)),
  };
}
