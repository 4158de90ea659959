// The formats that the compiler writes and a launcher reads.
import { readFileSync } from "node:fs";

export * from "./hook/chunk-file.js";
export * from "./hook/link.js";
export * from "./hook/manifest.js";
export { CACHE_FOLDER, MANIFEST_FILE } from "./hook/protocol.js";
export * from "./hook/vendored-format.js";

/** The scripts that are copied into a project. This file sits directly in src/, and its bundle directly in dist/. */
export function readScript(name: "launcher" | "loader" | "vendored" | "resident"): string {
  return readFileSync(new URL(`../dist/${name}.cjs`, import.meta.url), "utf8");
}
