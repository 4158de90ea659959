// A project as the installed CLI knows it: from its config.

import { join } from "node:path";
import { isFile } from "@nerviz/basics";
import { findConfigFile, LOCAL_NAMES, openProject, openProjectWith } from "@nerviz/compiler/project";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import type { Project } from "./command.js";
import { ENTRIES } from "./own-files.js";

export function installedProject(root: string): Project {
  const open = (): ReturnType<Project["open"]> => openProject(root, ENTRIES.refresher);
  const hasLocal = (): boolean => LOCAL_NAMES.some((name) => isFile(join(root, name)));
  return {
    root,
    stateRoot: root,
    open,
    openWith: (versions) => (versions.size > 0 || hasLocal() ? openProjectWith(root, versions) : open()),
    checkBuild: () => checkBuild(root),
  };
}

/** Running it with no options instead would let CI pass on rules that nobody loaded. */
export async function whyNoMode(name: string, { root, open }: Project): Promise<string | undefined> {
  const { isModeAvailable } = await import("@nerviz/compiler");
  if (!/^[a-z][a-z-]*$/.test(name) || !isModeAvailable(name, root)) return undefined;
  if ((await open()).plan.modes.some((mode) => mode.name === name)) return `Mode \`${name}\` has no command.`;
  return `Mode \`${name}\` is off in ${root}. Switch it on in ${findConfigFile(root) ?? "the config"}: modes: { ${name}: {} }`;
}

async function checkBuild(root: string): Promise<Health[]> {
  const { outdated, warnings, loosened } = await (await import("@nerviz/compiler")).verify(root, ENTRIES);
  const stale = outdated.map((file) =>
    health.fail(
      `${file} differs from what the config gives.`,
      "Run `npx nerviz build`, and commit the result.",
    ),
  );
  return [
    ...warnings.map((text) => health.warn(text)),
    ...loosened.map((text) => health.warn(`Your local config ${text}.`)),
    ...(stale.length > 0 ? stale : [health.pass("The launcher and the settings are up to date.")]),
  ];
}
