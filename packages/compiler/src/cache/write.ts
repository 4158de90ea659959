import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "@nerviz/basics";
import { ensureWorkFolder } from "@nerviz/runtime";
import {
  CACHE_FOLDER,
  type CachedBuild,
  encodeChunk,
  MANIFEST_FILE,
  MANIFEST_VERSION,
  type Manifest,
  readChunk,
  readScript,
} from "@nerviz/runtime/cache";
import type { Compiled } from "../compile.js";
import { originFile, readManifest } from "./read.js";

/** A hook that is still running, or another rebuild, may need a chunk that this build does not. */
const GRACE_MS = 60 * 60 * 1000;

/** A chunk that is there and whole is left alone, and keeps its code cache. */
export function writeChunks(root: string, { configFile, plan, bundle, origin }: Compiled): CachedBuild {
  ensureWorkFolder(root);
  for (const [name, source] of bundle.chunks) {
    const file = join(root, CACHE_FOLDER, name);
    if (readChunk(file)?.source !== source) writeAtomically(file, encodeChunk({ source, warmedBy: [] }));
  }
  writeAtomically(join(root, CACHE_FOLDER, originFile(bundle.entry)), JSON.stringify(origin));
  return { configFile, plan, entry: bundle.entry, chunks: [...bundle.chunks.keys()] };
}

/** Written last and in one step: this is what switches the hook from one build to the next. */
export function writeManifest(root: string, manifest: Omit<Manifest, "version" | "loader">): void {
  const folder = join(root, CACHE_FOLDER);
  const needed = [
    MANIFEST_FILE,
    ...[manifest, readManifest(root)].flatMap((each) => each?.build?.chunks ?? []),
  ];
  const whole: Manifest = { version: MANIFEST_VERSION, ...manifest, loader: readScript("loader") };
  ensureWorkFolder(root);
  writeAtomically(join(folder, MANIFEST_FILE), JSON.stringify(whole));

  for (const name of readdirSync(folder).filter((each) => !needed.includes(originalOf(each)))) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > GRACE_MS)
      rmSync(join(folder, name), { force: true, recursive: true });
  }
}

/** A hook keeps copies of a chunk under its name and a suffix. */
function originalOf(name: string): string {
  return name.replace(/(?<=\.chunk)\.\w+$/, "");
}
