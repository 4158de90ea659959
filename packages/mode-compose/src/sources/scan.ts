import { resolve } from "node:path";
import { readText, statsOf } from "@nerviz/basics";
import { type AppDefault, defaultsIn, mayHoldDefaults } from "./defaults.js";
import { type ImageUse, imageUsesIn, mayUseImages } from "./testcontainers.js";

/** A bigger file is generated. */
const MAX_BYTES = 512 * 1024;
const VENDORED = /(^|\/)(node_modules|site-packages|vendor)\//;

/** What the project's own files say about the stack. */
export interface Sources {
  readonly uses: ImageUse[];
  readonly defaults: AppDefault[];
}

export function scanSources(root: string, paths: readonly string[]): Sources {
  const sources: Sources = { uses: [], defaults: [] };
  for (const path of paths) {
    if (VENDORED.test(path) || !(mayUseImages(path) || mayHoldDefaults(path))) continue;
    const file = resolve(root, path);
    const text = (statsOf(file)?.size ?? 0) <= MAX_BYTES ? (readText(file) ?? "") : "";
    sources.uses.push(...imageUsesIn(text, file));
    if (mayHoldDefaults(path)) sources.defaults.push(...defaultsIn(text, file));
  }
  return sources;
}
