import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { defaultSetup, type Roster, rosterOf } from "@nerviz/hosts/setup";
import { projectFiles } from "@nerviz/runtime";
import { type Detected, Toolchains } from "@nerviz/toolchains";
import { lintingsFor } from "@nerviz/toolchains/linters";
import { hostsUsedIn } from "../used-hosts.js";
import { type Proposal, proposalsIn } from "./proposals.js";

/** What `init` finds in a project. */
export interface Survey {
  readonly root: string;
  /** Those that the project or the person uses, and always the default one. */
  readonly hosts: readonly string[];
  readonly hasPackageJson: boolean;
  readonly skills: readonly string[];
  readonly agents: Roster["agents"];
  readonly tools: Detected;
  readonly linters: readonly { readonly name: string }[];
  readonly hasRuleFiles: boolean;
  readonly proposals: readonly Proposal[];
  readonly composeFile: string | undefined;
}

export async function survey(root: string): Promise<Survey> {
  const files = await projectFiles(root);
  const { skills, agents } = rosterOf(root);
  return {
    root,
    hosts: [defaultSetup, ...hostsUsedIn([root, homedir()])].map(({ id }) => id),
    hasPackageJson: existsSync(join(root, "package.json")),
    skills: [...new Set(skills.flatMap(({ names }) => names.slice(0, 1)))],
    agents,
    tools: new Toolchains(root).detect(files),
    linters: lintingsFor(root, files, tmpdir()),
    hasRuleFiles: files.some((file) => /^\.(\w+\/rules|github\/instructions)\//.test(file)),
    proposals: await proposalsIn(root),
    composeFile: files.find((file) => /^(docker-)?compose\.ya?ml$/.test(file)),
  };
}
