// One person's rules for every project. The launcher is vendored, so it outlives the install that built it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn, readText, writeInPlace } from "@nerviz/basics";
import { throwIfAny } from "@nerviz/basics/problems";
import { personalFolder, WORK_FOLDER } from "@nerviz/core/engine";
import { defaultSetup, personalSetup } from "@nerviz/hosts/setup";
import { currentPlatform, ensureWorkFolder, stateFolder } from "@nerviz/runtime";
import { CACHE_FOLDER } from "@nerviz/runtime/cache";
import type { BuildOptions } from "./build.js";
import { compile } from "./compile.js";
import { writeJsonSchema } from "./config/json-schema.js";
import { wrongExamples } from "./examples.js";
import { Inputs } from "./inputs.js";
import { backupOf, rewrite } from "./registrations.js";
import { vendoredSource } from "./vendor.js";

export interface PersonalReport {
  readonly modes: readonly string[];
  /** Absolute. */
  readonly written: readonly string[];
  readonly cli: string;
}

export async function buildPersonal({ vendoredCli }: BuildOptions): Promise<PersonalReport> {
  const platform = currentPlatform();
  const [folder, setup] = [personalFolder(platform), personalSetup(platform)];
  const compiled = await compile(new Inputs(folder), { sharedOnly: true, cli: vendoredCli });
  throwIfAny(await wrongExamples(compiled, folder));
  const launcher = join(folder, defaultSetup.launcher);
  const cli = `node ${/\s/.test(launcher) ? `"${launcher}"` : launcher}`;
  // A project's own settings can switch these hooks off too. Its other files are nothing to them.
  const files = Object.entries(compiled.plan.setup).filter(([, role]) => role === "settings");
  const source = vendoredSource(compiled, folder, {
    isPersonal: true,
    hosts: [],
    cli,
    setup: Object.fromEntries(files),
  });
  const settings = setup.register(compiled.plan.modes, launcher);
  ensureWorkFolder(folder);
  setup.remember(backupOf(defaultSetup, folder));
  const edits = [[launcher, source] as const, [setup.settings, settings] as const].filter(
    ([file, text]) => text !== undefined && text !== readText(file),
  );
  for (const [file, text = ""] of edits) writeInPlace(file, text);
  writeJsonSchema(folder, compiled);
  return { modes: compiled.plan.modes.map(({ name }) => name), written: edits.map(([file]) => file), cli };
}

/** Gives the settings file, if it held entries of ours. The config stays, and so does what modes have recorded. */
export function uninstallPersonal(): string | undefined {
  const platform = currentPlatform();
  const [folder, setup] = [personalFolder(platform), personalSetup(platform)];
  const edit = setup.unregister(backupOf(defaultSetup, folder));
  if (edit?.text !== undefined) writeInPlace(setup.settings, edit.text);
  else if (edit) rmSync(setup.settings);
  if (readText(join(folder, defaultSetup.launcher)) !== undefined)
    rewrite(folder, defaultSetup.launcher, undefined);
  // A session's state holds copies of uncommitted files, and no later session will clear it away.
  const projects = join(folder, WORK_FOLDER, "projects");
  const sessions = namesIn(projects).map((name) => stateFolder(join(projects, name)));
  for (const path of [backupOf(defaultSetup, folder), join(folder, CACHE_FOLDER), ...sessions])
    rmSync(path, { recursive: true, force: true });
  return edit && setup.settings;
}
