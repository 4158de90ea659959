import { join } from "node:path";
import { groupBy, isFile, readText } from "@nerviz/basics";
import { indented, plural } from "@nerviz/basics/wording";
import type { Upgrade } from "@nerviz/blueprints";
import { refuseHomeFolder } from "@nerviz/compiler";
import { defaultSetup, howToAdd } from "@nerviz/hosts/setup";
import { projectFiles, UsageError } from "@nerviz/runtime";
import type { Invocation } from "../command.js";
import { buildProject } from "../commands/build.js";
import { VERSION } from "../version.js";
import { chooseKit } from "./choice.js";
import { BASE_CONFIG_FILE, CONFIG_FILE, configOfUser, configText } from "./config.js";
import { hostsIn, kitOn } from "./hosts.js";
import { seedSteps } from "./seeds.js";
import { nameOf, readStamp, STAMP_FILE, type Stamp } from "./stamp.js";
import { type Step, stepsFor, takeStep } from "./steps.js";
import { notesFor, withAdditions } from "./upgrade.js";

const VERBS = {
  write: ["Wrote", "Would write"],
  update: ["Updated", "Would update"],
  remove: ["Removed", "Would remove"],
  keep: ["Kept", "Would keep"],
} as const;
/** More new files than this in one of the kit's folders are counted, and not listed. */
const MOST_LISTED = 3;

export async function exportHarness(root: string, flags: Invocation["flags"]): Promise<void> {
  if (isFile(root)) throw new UsageError(`${root} is a file. Give a folder.`);
  refuseHomeFolder(root);
  const previous = readStamp(root);
  const stamped = previous?.files ?? {};
  const { kit, choices } = await chooseKit(root, flags, previous);
  const hosts = hostsIn(flags.hosts) ?? previous?.hosts;
  const upgrades = kit.upgrades.filter(({ revision }) => previous && revision > (previous.revision ?? 1));

  const files = kitOn(hosts ?? [], kit.files);
  const config = configText(root, kit, nameOf(choices), hosts, stepsFor(root, files, stamped));
  const ownConfig = configOfUser(root, config, stamped);
  const configFile = ownConfig ? BASE_CONFIG_FILE : CONFIG_FILE;
  const planned = stepsFor(root, { ...files, [configFile]: config }, stamped);
  const kept = planned.flatMap(({ path, action }) => (action === "keep" ? path : []));
  const steps = [
    ...planned.map((step) => (step.path === configFile ? upgraded(step, config, upgrades, root) : step)),
    ...seedSteps(root, kit.seeds, flags.starter === true),
  ];
  const notes = upgrades.length > 0 ? notesFor(upgrades, await projectFiles(root), kept) : [];

  const isDry = flags["dry-run"] === true;
  console.log([`${kit.title}, in ${root}`, ...linesFor(steps, isDry)].join("\n"));
  if (isDry)
    console.log(
      `Would write ${STAMP_FILE}, build ${defaultSetup.launcher}, and merge its hooks into ${defaultSetup.settings}`,
    );
  else {
    const digests = Object.fromEntries(steps.flatMap(({ path, digest }) => (digest ? [[path, digest]] : [])));
    const stamp: Stamp = {
      version: 1,
      nerviz: VERSION,
      ...choices,
      revision: kit.upgrades.at(-1)?.revision,
      hosts,
      files: digests,
    };
    for (const step of steps) takeStep(root, step);
    takeStep(root, { path: STAMP_FILE, action: "write", text: `${JSON.stringify(stamp, null, 2)}\n` });
    const built = await buildProject(root, true);
    for (const id of hosts?.filter((each) => !built.hosts.includes(each)) ?? [])
      console.error(`Warning: Your config was kept, so no hook runs in ${id}. ${howToAdd(id, built)}`);
  }
  if (notes.length > 0)
    console.log(`\nUpgrade notes:\n${indented(notes.map((note) => `- ${note}`).join("\n"))}`);
  if (isDry) return;

  if (kept.length > 0)
    console.log("To take the export's version of a kept file, delete it and export again.");
  if (ownConfig && !readText(join(root, ownConfig))?.includes(BASE_CONFIG_FILE))
    console.error(
      `Warning: The kit does not hold yet. Add "./${BASE_CONFIG_FILE}" to \`extends\` in ${ownConfig}, and run \`nerviz build\`.`,
    );
  else if (
    previous &&
    kept.includes(configFile) &&
    (nameOf(previous) !== nameOf(choices) || previous.package !== choices.package)
  )
    console.error(
      `Warning: ${configFile} was kept, so it still holds the layers of ${nameOf(previous)}. Move it aside, export again, and carry your edits over.`,
    );
  else if (!previous)
    console.log(`\nCommit these files, and start ${defaultSetup.name} in that folder.\n${kit.next}`);
}

/** It keeps its old digest, and so still counts as edited. */
function upgraded(step: Step, exported: string, upgrades: readonly Upgrade[], root: string): Step {
  const isDue = step.action === "keep" && upgrades.length > 0;
  const text = isDue ? withAdditions(readText(join(root, step.path)) ?? "", exported, upgrades) : undefined;
  return text
    ? {
        ...step,
        action: "update",
        text,
        why: "your edits stay, and the kit's new classes and rules are added",
      }
    : step;
}

function linesFor(steps: readonly Step[], isDry: boolean): string[] {
  const folderOf = ({ action, path }: Step): string =>
    (action === "write" && /^(\.\w+\/\w+|src|tests?)\//.exec(path)?.[0]) || path;
  return [...groupBy(steps, folderOf)].flatMap(([folder, own]) =>
    own.length > MOST_LISTED
      ? `${VERBS.write[isDry ? 1 : 0]} ${plural(own.length, "file")} in ${folder}`
      : own.flatMap(({ action, path, why }) =>
          action === "none" ? [] : `${VERBS[action][isDry ? 1 : 0]} ${path}${why ? `: ${why}` : ""}`,
        ),
  );
}
