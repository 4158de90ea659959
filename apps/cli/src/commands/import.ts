import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "@nerviz/basics";
import { ProjectError } from "@nerviz/basics/problems";
import { isModeAvailable } from "@nerviz/compiler";
import { findConfigFile } from "@nerviz/compiler/project";
import { defaultSetup } from "@nerviz/hosts/setup";
import { projectFiles } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, type ExitCode, type Project } from "../command.js";
import { type ConfigText, renderConfig } from "../config-text.js";
import { classesOf, convertClass } from "../import/classes.js";
import { JAR, leftoversOf } from "../import/leftovers.js";
import { MODES } from "../import/modes.js";
import { AUDIT_FOLDER, type JavaProject, readJavaProject } from "../import/source.js";
import { installLine } from "../install-line.js";
import { modeCommands } from "../mode-commands.js";
import { printable } from "../output.js";
import { buildProject } from "./build.js";

const CONFIG_FILE = "nerviz.config.ts";
const HEADING = "Imported from the Java Nerviz. Its files are no longer read: edit this one.";

const command: Command = {
  description: "Switch a project from the Java Nerviz. Deletes no file.",
  flags: {
    "dry-run": { type: "boolean", description: "Show the config and what stays behind, and change nothing." },
  },
  async run({ project, flags }) {
    const { root } = project;
    const java = readJavaProject(root);
    const config = configFor(java);
    if (flags["dry-run"]) console.log(printable(dryRunOf(config, java)));
    const exitCode = flags["dry-run"] ? EXIT.fine : await switchOver(config, project);
    const leftovers = leftoversOf(java, root, await projectFiles(root));
    if (leftovers.length > 0) console.log(printable(["\nNot carried over:", ...leftovers].join("\n- ")));
    return exitCode;
  },
};

export const commands: Commands = { import: command };

function configFor(java: JavaProject): ConfigText {
  const classes = classesOf(java);
  return {
    heading: [HEADING],
    classes: classes.map((each) => ({ key: each.name, value: convertClass(each, classes) })),
    modes: Object.entries(MODES).flatMap(([key, convert]) => {
      const value = convert(java, classes);
      return value ? { key, value } : [];
    }),
  };
}

function dryRunOf(config: ConfigText, { has }: JavaProject): string {
  const history = has(AUDIT_FOLDER) ? `, and copy the runs in ${AUDIT_FOLDER} to the new ledger` : "";
  return `${renderConfig(config, "ts")}\nThis would become ${CONFIG_FILE}. Nerviz would replace the jar's entries in ${defaultSetup.settings}${history}.`;
}

/** The jar's entries go only once ours are in, so a failure on the way leaves the project guarded. */
async function switchOver(config: ConfigText, project: Project): Promise<ExitCode> {
  const { root } = project;
  writeConfig(config, root);
  await buildProject(root);
  if (defaultSetup.retire(root, (handler) => JAR.test(JSON.stringify(handler))))
    console.log(`Removed the jar's entries from ${defaultSetup.settings}`);
  const importHistory = existsSync(join(root, AUDIT_FOLDER))
    ? (await modeCommands(project))["audit import"]
    : undefined;
  return (await importHistory?.run({ project, operands: [], flags: {} })) ?? EXIT.fine;
}

function writeConfig(config: ConfigText, root: string): void {
  const existing = findConfigFile(root);
  if (existing && readText(join(root, existing))?.includes(HEADING)) {
    console.log(`Kept ${existing}, which was imported before.`);
    return;
  }
  if (existing)
    throw new ProjectError(
      `${existing} is there already. Move it away, or merge in by hand what \`nerviz import --dry-run\` prints.`,
    );
  const missing = config.modes.map(({ key }) => key).filter((mode) => !isModeAvailable(mode, root));
  if (missing.length > 0)
    throw new ProjectError(
      `The imported rules need more modes. Nothing was changed. Run: ${installLine(missing, root)}`,
    );
  writeFileSync(join(root, CONFIG_FILE), renderConfig(config, "ts"), { flag: "wx" });
  console.log(`Wrote ${CONFIG_FILE}`);
}
