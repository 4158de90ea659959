// An entry of its own: with a current cache, a command starts without esbuild, zod and cosmiconfig.

import { join } from "node:path";
import { parseFields, readText } from "@nerviz/basics";
import { dependenciesOf, isModePackage } from "@nerviz/basics/manifest";
import type { Engine } from "@nerviz/core/engine";
import { liveEngine } from "@nerviz/runtime";
import { modeLoader } from "@nerviz/runtime/cache";
import type { Versions } from "@nerviz/toolchains/overlay";
import { readCurrentBuild, readCurrentBundle } from "./cache/read.js";
import { findConfigFile } from "./config/find.js";
import { Inputs } from "./inputs.js";
import { evaluateBundle } from "./modes/evaluate.js";

export { findConfigFile, findRoot, LOCAL_NAMES } from "./config/find.js";

/** The project by its shared config alone, with some files as they are elsewhere. Nothing if there is no config then. */
export async function openProjectWith(root: string, versions: Versions): Promise<Engine | undefined> {
  const [{ compile }, { inOverlay }] = await Promise.all([
    import("./compile.js"),
    import("@nerviz/toolchains/overlay"),
  ]);
  return inOverlay(root, versions, async (view) => {
    const dependsOnModes = Object.keys(
      dependenciesOf(parseFields(readText(join(view, "package.json")))),
    ).some(isModePackage);
    if (!findConfigFile(view) && !dependsOnModes) return undefined;
    const { plan, bundle } = await compile(new Inputs(view), { sharedOnly: true });
    return liveEngine({ root, plan, loadMode: modeLoader(evaluateBundle(bundle), plan) });
  });
}

/** The project's config and modes, ready to run in this process. It writes nothing. */
export async function openProject(root: string, refresher: string): Promise<Engine> {
  const reuse = (modes: readonly string[]): ReturnType<typeof readCurrentBundle> =>
    readCurrentBundle(root, refresher, modes);
  const { plan, bundle } =
    readCurrentBuild(root, refresher) ??
    (await (await import("./compile.js")).compile(new Inputs(root), { reuse }));
  return liveEngine({ root, plan, loadMode: modeLoader(evaluateBundle(bundle), plan) });
}
