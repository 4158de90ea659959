import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ProjectError } from "@nerviz/basics/problems";
import { plural } from "@nerviz/basics/wording";
import { isModeAvailable, refuseHomeFolder } from "@nerviz/compiler";
import { findConfigFile } from "@nerviz/compiler/project";
import { defaultSetup, setupsOf } from "@nerviz/hosts/setup";
import { UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT } from "../command.js";
import { type Entry, renderConfig } from "../config-text.js";
import { BLUEPRINT_FLAGS } from "../export/flags.js";
import { hostsIn } from "../export/hosts.js";
import { guardOptionsFor, proposeClasses } from "../init/classes.js";
import { type Offer, offersFor, RESIDENT_OFFER } from "../init/offers.js";
import { together } from "../init/proposals.js";
import { type Survey, survey } from "../init/survey.js";
import type { Choices } from "../init/wizard.js";
import { installLine } from "../install-line.js";
import { initForUser, USER_FLAG } from "../personal.js";
import { buildProject } from "./build.js";

const command: Command = {
  description: "Look at the project, write a first config, and build.",
  flags: {
    yes: { type: "boolean", short: "y", description: "Ask nothing, and take the modes that fit." },
    ...USER_FLAG,
    ...BLUEPRINT_FLAGS,
  },
  async run({ project: { root }, flags }) {
    if (flags.user) return initForUser();
    refuseHomeFolder(root);
    if (Object.keys(BLUEPRINT_FLAGS).some((name) => name !== "hosts" && flags[name] !== undefined)) {
      await (await import("../export/harness.js")).exportHarness(root, flags);
      return EXIT.fine;
    }
    const existing = findConfigFile(root);
    if (existing) {
      console.log(`Kept ${existing}, which was there already.`);
      await buildProject(root);
      return EXIT.fine;
    }
    if (!flags.yes && !(process.stdin.isTTY && process.stdout.isTTY)) {
      throw new UsageError(
        `This writes a config in ${root}, and adds a hook to its ${defaultSetup.folder} folder. There is no terminal to ask in, so confirm with --yes.`,
      );
    }
    const surveyed = await survey(root);
    const found = { ...surveyed, hosts: hostsIn(flags.hosts) ?? surveyed.hosts };
    const offers = offersFor(found);
    const wanted = flags.yes
      ? { modes: offers.filter(({ fits }) => fits).map(({ mode }) => mode), isResident: false, pieces: [] }
      : await (await import("../init/wizard.js")).askForChoices(found, offers, configFileFor(found));
    if (!wanted) throw new ProjectError("Nothing was written.");
    await setUp(found, offers, wanted);
    return EXIT.fine;
  },
};

export const commands: Commands = { init: command };

/** With no package.json there is nothing to import types from, and no node_modules for the hook. */
function configFileFor({ hasPackageJson }: Survey): string {
  return `nerviz.config.${hasPackageJson ? "ts" : "yaml"}`;
}

async function setUp(
  found: Survey,
  offers: readonly Offer[],
  { modes: chosen, isResident, pieces }: Choices,
): Promise<void> {
  const { root, hasPackageJson } = found;
  const classes = proposeClasses(found);
  const options = together([
    ...(chosen.includes("guard") ? [{ guard: guardOptionsFor(classes) }] : []),
    ...pieces,
  ]);
  const wanted = [...new Set([...chosen, ...Object.keys(options)])];
  const missing = wanted.filter((mode) => !isModeAvailable(mode, root));
  if (missing.length === wanted.length)
    throw new ProjectError(`No mode is installed yet. Start with: ${installLine(missing, root)}`);
  const modes = offers
    .filter(({ mode }) => wanted.includes(mode))
    .map(
      ({ mode, does, found: tools }): Entry => ({
        key: mode,
        value: options[mode] ?? {},
        comments: [`${does}.${tools ? ` Detected: ${tools}.` : ""}`],
        isOff: missing.includes(mode),
      }),
    );
  const transport = { key: "transport", value: "resident", comments: [RESIDENT_OFFER], isOff: !isResident };
  const file = configFileFor(found);
  const text = renderConfig(
    { heading: [], hosts: found.hosts, transport, classes, modes },
    hasPackageJson ? "ts" : "yaml",
  );
  writeFileSync(join(root, file), text, { flag: "wx" });
  console.log(`Wrote ${file} in ${root}`);
  const { isVendored } = await buildProject(root, !hasPackageJson);
  const cli = isVendored ? `node ${defaultSetup.launcher}` : "npx nerviz";
  if (missing.length > 0)
    console.log(`\nMore modes fit this project: ${installLine(missing, root)} && npx nerviz build`);
  const left = found.proposals.length - pieces.length;
  if (left > 0)
    console.log(`\nA hook could hold ${plural(left, "more written rule")} of this project: ${cli} rules`);
  if (!isResident) console.log(`\nThe config offers \`transport: "resident"\`. ${RESIDENT_OFFER}`);
  console.log(
    `\n${wanted.includes("format") ? "Format and commit" : "Commit"} these files, and start ${setupsOf(found)
      .map(({ name }) => name)
      .join(" or ")} in this folder. To see the rules at work:`,
  );
  console.log(`  ${cli} explain "git push --force"\n  ${cli} doctor`);
}
