import { existsSync } from "node:fs";
import { join } from "node:path";
import { type BuildReport, build, verify } from "@nerviz/compiler";
import { defaultSetup } from "@nerviz/hosts/setup";
import { currentPlatform, UsageError } from "@nerviz/runtime";
import { type Command, type Commands, EXIT, type ExitCode } from "../command.js";
import { ENTRIES } from "../own-files.js";
import { buildForUser, USER_FLAG } from "../personal.js";

const command: Command = {
  description: "Check the config, and register its modes with each coding agent.",
  flags: {
    verify: { type: "boolean", description: "Change nothing, and fail if a generated file is out of date." },
    vendor: {
      type: "boolean",
      description: "Put all code and rules inside the launcher, for a project with no node_modules.",
    },
    "no-vendor": { type: "boolean", description: "Go back to the short launcher." },
    ...USER_FLAG,
  },
  async run({ project: { root }, flags }) {
    if (flags.user && Object.keys(flags).length > 1) throw new UsageError("--user takes no other flag.");
    if (flags.user) return buildForUser();
    if (flags.vendor && flags["no-vendor"]) throw new UsageError("Give --vendor or --no-vendor, not both.");
    const vendor = flags["no-vendor"] ? false : flags.vendor === true || undefined;
    if (flags.verify) return verifyProject(root, vendor);
    await buildProject(root, vendor);
    return EXIT.fine;
  },
};

export const commands: Commands = { build: command };

export async function buildProject(root: string, vendor?: boolean): Promise<BuildReport> {
  const report = await build(root, { ...ENTRIES, vendor });
  printWarnings(report, root);
  for (const file of report.outdated)
    console.log(`${existsSync(join(root, file)) ? "Wrote" : "Removed"} ${file}`);
  for (const line of report.advice) console.log(line);
  const modes = report.modes.length > 0 ? `Modes that are on: ${report.modes.join(", ")}` : "No mode is on.";
  console.log(
    report.isVendored
      ? `${modes}\nThe launcher is vendored: build again after each edit to the config.`
      : modes,
  );
  return report;
}

async function verifyProject(root: string, vendor: boolean | undefined): Promise<ExitCode> {
  const report = await verify(root, { ...ENTRIES, vendor });
  printWarnings(report, root);
  if (report.outdated.length === 0) {
    console.log("The launcher and the settings are up to date.");
    return EXIT.fine;
  }
  for (const file of report.outdated) console.error(`${file} differs from what the config gives.`);
  console.error("Run `npx nerviz build`, and commit the result.");
  return EXIT.failed;
}

function printWarnings({ warnings }: BuildReport, root: string): void {
  const switchedOff = defaultSetup
    .switches(root, currentPlatform())
    .filter(({ status }) => status === "fail");
  for (const warning of [...warnings, ...switchedOff.map(({ text, fix }) => `${text} ${fix}`)])
    console.error(`Warning: ${warning}`);
}
