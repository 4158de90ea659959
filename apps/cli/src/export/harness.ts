import { join } from "node:path";
import { isFile, readText } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import { type Choice, configFor, kitFor } from "@nerviz/blueprints";
import { isModeAvailable, refuseHomeFolder } from "@nerviz/compiler";
import { findConfigFile } from "@nerviz/compiler/project";
import { homeSetup } from "@nerviz/hosts/setup";
import { UsageError } from "@nerviz/runtime";
import type { Invocation } from "../command.js";
import { buildProject } from "../commands/build.js";
import { renderConfig } from "../config-text.js";
import { installLine } from "../install-line.js";
import { VERSION } from "../version.js";
import { choose } from "./choice.js";
import { hostsIn, kitOn } from "./hosts.js";
import { readStamp, STAMP_FILE, type Stamp } from "./stamp.js";
import { type Step, stepsFor, takeStep } from "./steps.js";

const CONFIG_FILE = "nerviz.config.yaml";
/** Where the config goes in a project that has one of its own. */
const BASE_CONFIG_FILE = "nerviz.blueprint.yaml";

const VERBS = {
  write: ["Wrote", "Would write"],
  update: ["Updated", "Would update"],
  remove: ["Removed", "Would remove"],
  keep: ["Kept", "Would keep"],
} as const;

export async function exportHarness(root: string, flags: Invocation["flags"]): Promise<void> {
  if (isFile(root)) throw new UsageError(`${root} is a file. Give a folder.`);
  refuseHomeFolder(root);
  const previous = readStamp(root);
  const stamped = previous?.files ?? {};
  const choice = await choose(root, flags, previous);
  const hosts = hostsIn(flags.hosts) ?? previous?.hosts;
  const kit = kitOn(hosts ?? [], kitFor(choice));
  const config = configText(root, choice, hosts, [...Object.keys(kit), ...Object.keys(stamped)]);
  const ownConfig = configOfUser(root, config, stamped);
  const configFile = ownConfig ? BASE_CONFIG_FILE : CONFIG_FILE;
  const steps = stepsFor(root, { ...kit, [configFile]: config }, stamped);

  const isDry = flags["dry-run"] === true;
  console.log(`${describe(choice)}, in ${root}`);
  for (const step of steps) {
    if (!isDry) takeStep(root, step);
    if (step.action === "none") continue;
    console.log(`${VERBS[step.action][isDry ? 1 : 0]} ${step.path}${"why" in step ? `: ${step.why}` : ""}`);
  }
  if (isDry) {
    console.log(
      `Would write ${STAMP_FILE}, build ${homeSetup.launcher}, and merge its hooks into ${homeSetup.settings}`,
    );
    return;
  }
  takeStep(root, { path: STAMP_FILE, action: "write", text: stampText(choice, hosts, steps) });
  await buildProject(root, true);

  if (steps.some(({ action }) => action === "keep"))
    console.log("To take the export's version of a kept file, delete it and export again.");
  const isConfigKept = steps.some(({ path, action }) => path === configFile && action === "keep");
  if (ownConfig && !readText(join(root, ownConfig))?.includes(BASE_CONFIG_FILE)) {
    console.error(
      `Warning: The blueprint does not hold yet. Add "./${BASE_CONFIG_FILE}" to \`extends\` in ${ownConfig}, and run \`nerviz build\`.`,
    );
  } else if (isConfigKept && previous && isOtherThan(previous, choice)) {
    console.error(
      `Warning: ${configFile} was kept, so it still holds the layers of ${previous.blueprint} for ${previous.stack}. Move it aside, export again, and carry your edits over.`,
    );
  } else if (!previous) {
    console.log(`\nCommit these files, and start ${homeSetup.name} in that folder.`);
    console.log(
      "Type /init-project in a new project, or /adopt-architecture in one with code. Then /new-feature.",
    );
  }
}

function describe({ blueprint, stack, basePackage }: Choice): string {
  const base = basePackage ? `, with the layers under ${basePackage} (--package changes that)` : "";
  return `The ${blueprint.id} blueprint for ${stack.name}${base}`;
}

function isOtherThan(stamp: Stamp, { blueprint, stack, basePackage }: Choice): boolean {
  return stamp.blueprint !== blueprint.id || stamp.stack !== stack.id || stamp.package !== basePackage;
}

/** The project's config, unless an export wrote it. */
function configOfUser(root: string, exported: string, stamped: Stamp["files"]): string | undefined {
  const name = findConfigFile(root);
  const isExported = name === CONFIG_FILE && (name in stamped || readText(join(root, name)) === exported);
  return isExported ? undefined : name;
}

function configText(
  root: string,
  choice: Choice,
  hosts: Stamp["hosts"],
  kitPaths: readonly string[],
): string {
  const { skills, agents } = homeSetup.roster(root);
  const prompts = [...skills.map(({ files }) => files), ...agents.map(({ file }) => [file])];
  // The user's own skills and agents have no class, and must not fail the first CI run for it.
  const requireClass = prompts.every((paths) => paths.some((path) => kitPaths.includes(path)));
  const { classes, modes } = configFor(choice, { requireClass });
  const missing = Object.keys(modes).filter((mode) => !isModeAvailable(mode, root));
  if (missing.length > 0)
    throw new ProjectError(`A blueprint needs more modes: ${installLine(missing, root)}`);
  return renderConfig(
    {
      heading: [
        `The ${choice.blueprint.id} blueprint for ${choice.stack.name}. A later export keeps your edits.`,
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

function stampText(
  { blueprint, stack, basePackage }: Choice,
  hosts: Stamp["hosts"],
  steps: readonly Step[],
): string {
  const stamp: Stamp = {
    version: 1,
    nerviz: VERSION,
    blueprint: blueprint.id,
    stack: stack.id,
    package: basePackage,
    hosts,
    files: Object.fromEntries(steps.flatMap(({ path, digest }) => (digest ? [[path, digest]] : []))),
  };
  return `${JSON.stringify(stamp, null, 2)}\n`;
}
