import { createHash } from "node:crypto";
import { messageOf } from "@nerviz/basics";
import { ProjectError, throwIfAny } from "@nerviz/basics/problems";
import type { Plan } from "@nerviz/core/engine";
import type { Origin } from "@nerviz/runtime/cache";
import { doubtsAbout } from "./config/doubts.js";
import { loadConfig } from "./config/load.js";
import { brokenLocks } from "./config/locks.js";
import { describe } from "./config/places.js";
import { Inputs } from "./inputs.js";
import { type Bundle, bundleModes } from "./modes/bundle.js";
import { findModeFile, type ModeRequest } from "./modes/discover.js";
import { evaluateBundle } from "./modes/evaluate.js";
import { type LoadedMode, planFor } from "./plan.js";
import { setupFilesOf } from "./setup-files.js";

export interface Compiled {
  readonly configFile: string | undefined;
  readonly hasLocal: boolean;
  readonly plan: Plan;
  readonly bundle: Bundle;
  readonly origin: Origin;
  readonly modes: readonly LoadedMode[];
  /** Things that may be meant, and so are said by `nerviz build` and never in a session. */
  readonly hints: readonly string[];
}

interface Target {
  /** Leaves out the local config, which is one person's. */
  readonly sharedOnly?: boolean;
  /** For a vendored launcher: the module of its commands. */
  readonly cli?: string;
  /** An earlier bundle of these very modes. Most edits to a config change no code, and bundling is most of a build. */
  readonly reuse?: (modes: readonly string[]) => Pick<Compiled, "bundle" | "origin"> | undefined;
}

/** From a project's files to a plan and a bundle. It writes nothing. */
export async function compile(inputs: Inputs, target: Target = {}): Promise<Compiled> {
  inputs.watchPackage("nerviz", inputs.root);
  const config = await loadConfig(inputs, !target.sharedOnly);
  const requests = config.requests.filter(({ isOn }) => isOn);
  const placeOf = ({ key, specifier }: ModeRequest): string =>
    describe(config.data, ["modes", specifier], ["modes", key]);

  const code = new Inputs(inputs.root);
  const { bundle, origin } = await bundleFor(requests, placeOf, code, target).finally(() =>
    inputs.adopt(code),
  );
  const { modes } = evaluateBundle(bundle);
  const loaded = await Promise.all(
    requests.map(async (request, index): Promise<LoadedMode> => {
      try {
        return { ...request, exported: await modes[index]?.() };
      } catch (error) {
        throw new ProjectError(`${placeOf(request)} failed to load: ${messageOf(error)}`);
      }
    }),
  );

  const planned = planFor(config.data, loaded);
  throwIfAny(brokenLocks(config.locks, config.data, loaded));
  const doubts = doubtsAbout(planned, config.requests, inputs.root);
  const slips = doubts.filter(({ isSlip }) => isSlip).map(({ text }) => text);
  const hints = doubts.filter(({ isSlip }) => !isSlip).map(({ text }) => text);
  const notices = [...config.warnings, ...slips].map((text) => ({ text, atEachPrompt: false }));
  const id = createHash("sha256")
    .update(JSON.stringify([planned, bundle.entry]))
    .digest("hex")
    .slice(0, 12);
  const plan = {
    id,
    hosts: config.hosts,
    transport: config.transport,
    ...planned,
    notices,
    setup: setupFilesOf(inputs, config.hosts),
  };
  return {
    configFile: config.fileName,
    plan,
    bundle,
    origin,
    modes: loaded,
    hints,
    hasLocal: config.hasLocal,
  };
}

async function bundleFor(
  requests: readonly ModeRequest[],
  placeOf: (request: ModeRequest) => string,
  inputs: Inputs,
  { cli, reuse }: Target,
): Promise<Pick<Compiled, "bundle" | "origin">> {
  inputs.watchPackage("nerviz", inputs.root);
  const modes = await Promise.all(requests.map((request) => findModeFile(request, placeOf(request), inputs)));
  const earlier = reuse?.(modes);
  if (!earlier)
    return { bundle: await bundleModes(modes, inputs, cli), origin: { modes, inputs: inputs.stamps } };
  Object.assign(inputs.stamps, earlier.origin.inputs);
  return earlier;
}
