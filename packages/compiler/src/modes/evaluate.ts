import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";
import { type BundleExports, linkChunks } from "@nerviz/runtime/cache";
import type { Bundle } from "./bundle.js";

/** The modes are inspected in the very code that the hook will run. */
export function evaluateBundle({ entry, chunks }: Bundle): BundleExports {
  return linkChunks(
    entry,
    (name) => runInThisContext(chunks.get(name) ?? ""),
    createRequire(import.meta.url),
  );
}
