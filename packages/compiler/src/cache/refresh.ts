import { join } from "node:path";
import { ProjectError } from "@nerviz/basics/problems";
import type { Notice } from "@nerviz/core/engine";
import { type HostSetup, setupsOf } from "@nerviz/hosts/setup";
import type { CachedBuild } from "@nerviz/runtime/cache";
import { type Compiled, compile } from "../compile.js";
import { writeJsonSchema } from "../config/json-schema.js";
import { wrongExamples } from "../examples.js";
import { Inputs } from "../inputs.js";
import { readCurrentBundle, readManifest } from "./read.js";
import { writeChunks, writeManifest } from "./write.js";

/** A failure may have a cause that no watched file shows, such as an install that was half done. */
const RETRY_MS = 60_000;

/** The rebuild that a hook starts when its cache is stale. It writes no file that git tracks. */
export async function refresh(root: string, refresher: string): Promise<void> {
  const previous = readManifest(root)?.build;
  const inputs = new Inputs(root);
  try {
    const compiled = await compile(inputs, { reuse: (modes) => readCurrentBundle(root, refresher, modes) });
    const setups = setupsOf(compiled.plan);
    for (const { settings } of setups) inputs.watch(join(root, settings));
    const notices = [
      ...compiled.plan.notices,
      ...losses(previous, compiled),
      ...(await wrongExamples(compiled, root)).map((text) => ({ text, atEachPrompt: false })),
      ...setups.flatMap((setup) => missingEntries(setup, compiled, root)),
    ];
    const build = writeChunks(root, { ...compiled, plan: { ...compiled.plan, notices } });
    writeManifest(root, { refresher, inputs: inputs.stamps, build });
    writeJsonSchema(root, compiled);
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
    const failure = { message: error.message, retryAt: Date.now() + RETRY_MS };
    writeManifest(root, { refresher, inputs: inputs.stampsAfterFailure(), build: previous, failure });
  }
}

function losses(previous: CachedBuild | undefined, { plan, configFile }: Compiled): Notice[] {
  const dropped =
    previous?.plan.modes.filter((mode) => !plan.modes.some(({ name }) => name === mode.name)) ?? [];
  const texts = [
    ...dropped.map(({ name }) => `mode \`${name}\` is off since the config or package.json changed.`),
    ...(previous?.configFile && !configFile
      ? [`${previous.configFile} is gone, and its rules with it.`]
      : []),
  ];
  return texts.map((text) => ({
    text: `${text} If that is meant, \`npx nerviz build\` ends this notice.`,
    atEachPrompt: false,
  }));
}

function missingEntries(setup: HostSetup, { plan }: Compiled, root: string): Notice[] {
  try {
    const events = setup.unregistered(plan, root);
    const text = `${setup.settings} is out of date for ${events.join(", ")}, so some rules do not run. Run \`npx nerviz build\`.`;
    return events.length > 0 ? [{ text, atEachPrompt: true }] : [];
  } catch (error) {
    if (error instanceof ProjectError) return [{ text: error.message, atEachPrompt: true }];
    throw error;
  }
}
