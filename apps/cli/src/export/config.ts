// The config that an export writes.
import { join } from "node:path";
import { readText } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import type { Kit } from "@nerviz/blueprints";
import { isModeAvailable } from "@nerviz/compiler";
import { findConfigFile } from "@nerviz/compiler/project";
import { defaultSetup } from "@nerviz/hosts/setup";
import { renderConfig } from "../config-text.js";
import { installLine } from "../install-line.js";
import type { Stamp } from "./stamp.js";
import type { Step } from "./steps.js";

export const CONFIG_FILE = "nerviz.config.yaml";
/** Where the config goes in a project that has one of its own. */
export const BASE_CONFIG_FILE = "nerviz.blueprint.yaml";

/** The project's config, unless an export wrote it. */
export function configOfUser(root: string, exported: string, stamped: Stamp["files"]): string | undefined {
  const name = findConfigFile(root);
  const isExported = name === CONFIG_FILE && (name in stamped || readText(join(root, name)) === exported);
  return isExported ? undefined : name;
}

/** `steps` are those for the kit's other files. */
export function configText(
  root: string,
  kit: Kit,
  title: string,
  hosts: Stamp["hosts"],
  steps: readonly Step[],
): string {
  const { skills, agents } = defaultSetup.roster(root);
  const prompts = [...skills.map(({ files }) => files), ...agents.map(({ file }) => [file])];
  // The user's own skills and agents have no class, and must not fail the first CI run for it.
  const requireClass = prompts.every((paths) => steps.some(({ path }) => paths.includes(path)));
  const kept = steps.flatMap(({ path, action }) =>
    action === "keep" ? [[path, readText(join(root, path)) ?? ""]] : [],
  );
  const { classes, modes } = kit.config({ requireClass, kept: Object.fromEntries(kept) });
  const missing = Object.keys(modes).filter((mode) => !isModeAvailable(mode, root));
  if (missing.length > 0) throw new ProjectError(`This kit needs more modes: ${installLine(missing, root)}`);
  return renderConfig(
    {
      heading: [
        `The export of ${title}. A later export keeps your edits.`,
        "An edit takes hold once you run `nerviz build`, from an install of Nerviz.",
      ],
      hosts,
      classes: Object.entries(classes).map(([key, value]) => ({ key, value })),
      modes: Object.entries(modes).map(([key, { does, options }]) => ({
        key,
        value: options,
        comments: [does],
      })),
    },
    "yaml",
  );
}
