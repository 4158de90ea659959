// An entry of its own: with a current cache, a command starts without esbuild, zod and cosmiconfig.

import type { Engine } from "@nerviz/core/engine";
import { liveEngine } from "@nerviz/runtime";
import { modeLoader } from "@nerviz/runtime/cache";
import { readCurrentBuild, readCurrentBundle } from "./cache/read.js";
import { Inputs } from "./inputs.js";
import { evaluateBundle } from "./modes/evaluate.js";

export { findConfigFile, findRoot } from "./config/find.js";

/** The project's config and modes, ready to run in this process. It writes nothing. */
export async function openProject(root: string, refresher: string): Promise<Engine> {
  const reuse = (modes: readonly string[]): ReturnType<typeof readCurrentBundle> =>
    readCurrentBundle(root, refresher, modes);
  const { plan, bundle } =
    readCurrentBuild(root, refresher) ??
    (await (await import("./compile.js")).compile(new Inputs(root), { reuse }));
  return liveEngine({ root, plan, loadMode: modeLoader(evaluateBundle(bundle), plan) });
}
