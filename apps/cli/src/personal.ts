// `--user`: one person's rules for every project.
import { join } from "node:path";
import { writeAtomically } from "@nerviz/basics";
import { buildPersonal, uninstallPersonal } from "@nerviz/compiler";
import { findConfigFile } from "@nerviz/compiler/project";
import { personalFolder } from "@nerviz/core/engine";
import { defaultSetup } from "@nerviz/hosts/setup";
import { currentPlatform } from "@nerviz/runtime";
import { EXIT, type ExitCode } from "./command.js";
import { renderConfig } from "./config-text.js";
import { ENTRIES } from "./own-files.js";

export const USER_FLAG = {
  user: { type: "boolean", description: `Your own rules, for ${defaultSetup.name} in every project.` },
} as const;

export function initForUser(): Promise<ExitCode> {
  const folder = personalFolder(currentPlatform());
  const existing = findConfigFile(folder);
  const file = join(folder, existing ?? "nerviz.config.yaml");
  const heading = ["Your own rules, for every project. After an edit, run `nerviz build --user`."];
  const guard = {
    key: "guard",
    value: {},
    comments: ["Stops force pushes, wipes, lost work and leaked secrets."],
  };
  if (!existing) writeAtomically(file, renderConfig({ heading, classes: [], modes: [guard] }, "yaml"));
  console.log(existing ? `Kept ${file}, which was there already.` : `Wrote ${file}`);
  return buildForUser();
}

export async function buildForUser(): Promise<ExitCode> {
  const { modes, written, cli } = await buildPersonal(ENTRIES);
  for (const file of written) console.log(`Wrote ${file}`);
  console.log(
    `Modes that are on in every project: ${modes.join(", ") || "none"}\nTo see them at work:\n  ${cli} explain "git push --force"`,
  );
  return EXIT.fine;
}

export function uninstallForUser(): ExitCode {
  const settings = uninstallPersonal();
  const kept = `Your config stays in ${personalFolder(currentPlatform())}. Restart any agent that runs.`;
  console.log(settings ? `Removed Nerviz from ${settings}. ${kept}` : "Nerviz is not in your own settings.");
  return EXIT.fine;
}
