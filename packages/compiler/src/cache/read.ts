import { join } from "node:path";
import { parseFields, parseVersioned, readText } from "@nerviz/basics";
import type { Plan } from "@nerviz/core/engine";
import {
  CACHE_FOLDER,
  type CachedBuild,
  isUnchanged,
  MANIFEST_FILE,
  MANIFEST_VERSION,
  type Manifest,
  type Origin,
  readChunk,
} from "@nerviz/runtime/cache";
import type { Bundle } from "../modes/bundle.js";

export function readManifest(root: string): Manifest | undefined {
  return parseVersioned(readText(join(root, CACHE_FOLDER, MANIFEST_FILE)), MANIFEST_VERSION);
}

/** Nothing unless the cache is whole, and made by this Nerviz from the files as they stand. */
export function readCurrentBuild(
  root: string,
  refresher: string,
): { plan: Plan; bundle: Bundle } | undefined {
  const manifest = readManifest(root);
  if (!manifest?.build || manifest.failure || manifest.refresher !== refresher) return undefined;
  const bundle = isUnchanged(manifest.inputs, root) ? readBundle(root, manifest.build) : undefined;
  return bundle && { plan: manifest.build.plan, bundle };
}

/** The cached bundle, if only the config has changed since. */
export function readCurrentBundle(
  root: string,
  refresher: string,
  modes: readonly string[],
): { bundle: Bundle; origin: Origin } | undefined {
  const manifest = readManifest(root);
  if (!manifest?.build || manifest.refresher !== refresher) return undefined;
  const origin = parseFields(readText(join(root, CACHE_FOLDER, originFile(manifest.build.entry)))) as
    | Origin
    | undefined;
  if (!origin || JSON.stringify(origin.modes) !== JSON.stringify(modes) || !isUnchanged(origin.inputs, root))
    return undefined;
  const bundle = readBundle(root, manifest.build);
  return bundle && { bundle, origin };
}

/** Beside the manifest, which every call reads. */
export function originFile(entry: string): string {
  return `${entry}.bundled_from`;
}

function readBundle(root: string, { entry, chunks: names }: CachedBuild): Bundle | undefined {
  const chunks = new Map<string, string>();
  for (const name of names) {
    const chunk = readChunk(join(root, CACHE_FOLDER, name));
    if (!chunk) return undefined;
    chunks.set(name, chunk.source);
  }
  return { entry, chunks };
}
