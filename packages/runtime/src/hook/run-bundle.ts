import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import type { Plan } from "@nerviz/core/engine";
import { kindOf } from "@nerviz/hosts/fallback";
import { type Chunk, encodeChunk, readChunk } from "./chunk-file.js";
import { type Linked, linkChunks, type Modules, modeLoader } from "./link.js";
import { CACHE_FOLDER } from "./protocol.js";

const RUNTIME = `${process.version} ${process.platform} ${process.arch}`;
/** By then the code cache holds what the project commonly runs. */
const MAX_CODE_PATHS = 60;

export interface Runnable {
  readonly root: string;
  readonly require: NodeJS.Require;
  readonly entry: string;
  readonly plan: Plan;
  /** For a chunk that the cache lacks. Throws when there is no other way to it. */
  restore(name: string): Chunk;
}

interface Loaded {
  readonly file: string;
  readonly chunk: Chunk;
  readonly script: Script;
}

/** Answers one event, and ends the process. */
export function runBundle(input: string, runnable: Runnable): Promise<void> {
  const { root, require, plan } = runnable;
  const loaded: Loaded[] = [];
  const bundle = link(runnable, kindOf(input), loaded);
  return bundle.serve({
    input,
    root,
    require,
    plan,
    loadMode: modeLoader(bundle, plan),
    beforeExit(codePaths) {
      for (const each of loaded) warm(each, codePaths, `${root}/${CACHE_FOLDER}`);
    },
  });
}

/** Answers the events of a resident's thread. */
export async function keepBundle(runnable: Runnable, isCurrent: () => boolean): Promise<void> {
  const bundle = link(runnable, "PreToolUseBash", []);
  (await bundle.thread()).reside({ ...runnable, bundle, isCurrent });
}

function link({ root, require, entry, restore }: Runnable, kind: string, loaded: Loaded[]): Linked {
  const folder = `${root}/${CACHE_FOLDER}`;
  const evaluate = (name: string): Modules => {
    // The entry holds every mode, so each kind of event keeps a copy with a code cache of its own.
    const file = `${folder}/${name === entry ? `${name}.${kind}` : name}`;
    const chunk = readChunk(file) ?? readChunk(`${folder}/${name}`) ?? restore(name);
    const cachedData = chunk.runtime === RUNTIME ? chunk.codeCache : undefined;
    const script = new Script(chunk.source, { filename: file, cachedData });
    loaded.push({ file, chunk, script });
    return script.runInThisContext();
  };
  return linkChunks(entry, evaluate, require);
}

/** A code cache holds only the functions that have run, so it is saved again after each new code path. */
function warm({ file, chunk, script }: Loaded, codePaths: readonly string[], folder: string): void {
  const known = script.cachedDataRejected === false ? chunk.warmedBy : [];
  if (known.length >= MAX_CODE_PATHS || codePaths.every((each) => known.includes(each))) return;
  const draft = `${file}.${process.pid}.tmp`;
  try {
    const warmedBy = [...new Set([...known, ...codePaths])];
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      draft,
      encodeChunk({ ...chunk, codeCache: script.createCachedData(), runtime: RUNTIME, warmedBy }),
    );
    renameSync(draft, file);
  } catch {
    // The verdict is out, and the next call is only slower. A rebuild clears away the draft.
  }
}
