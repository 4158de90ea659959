// Stored in the manifest and run by the launcher, so that it always matches the cache that it reads.

import type { Plan } from "@nerviz/core/engine";
import { type Chunk, readChunk } from "./chunk-file.js";
import { isUnchanged, type Manifest } from "./manifest.js";
import { CACHE_FOLDER, type Launcher, type OpenCache } from "./protocol.js";
import { keepBundle, type Runnable, runBundle } from "./run-bundle.js";

function open({ inputs, build, failure }: Manifest, launcher: Launcher): OpenCache {
  const { root, require } = launcher;
  const isCurrent = (): boolean => !(failure && Date.now() > failure.retryAt) && isUnchanged(inputs, root);
  const runnable = (problem = failure?.message): Runnable => {
    if (!build) throw new Error(problem);
    const plan = problem === undefined ? build.plan : withProblem(build.plan, problem);
    return { root, require, entry: build.entry, plan, restore: (name) => rebuilt(name, launcher) };
  };
  return {
    isCurrent,
    run: (input, problem) => runBundle(input, runnable(problem)),
    reside: (problem) => keepBundle(runnable(problem), isCurrent),
  };
}

function withProblem(plan: Plan, problem: string): Plan {
  const text = `the rules could not be brought up to date, so the last good ones stay in force.\n${problem}`;
  return { ...plan, notices: [{ text, atEachPrompt: true }] };
}

/** Chunks are named by their content, so a rebuild puts the same file back. */
function rebuilt(name: string, { root, rebuild }: Launcher): Chunk {
  const problem = rebuild();
  const chunk = readChunk(`${root}/${CACHE_FOLDER}/${name}`);
  if (chunk) return chunk;
  throw new Error(`Its cache is damaged. ${problem ?? "Run `npx nerviz build`."}`);
}

// Not an `export`, for which the bundler adds helpers. This file has no code cache, so each line costs.
module.exports = { open };
