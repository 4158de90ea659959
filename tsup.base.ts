import type { Options } from "tsup";
import { writeDeclarations } from "./scripts/declarations.js";

/** How every package is built. Splitting keeps each dynamic import lazy in the hook's bundle. */
export function library({
  entry = ["src/index.ts"],
  ...options
}: Options & { entry?: string[] } = {}): Options {
  return {
    entry,
    format: "esm",
    target: "node20",
    splitting: true,
    clean: true,
    removeNodeProtocol: false,
    plugins: [{ name: "declarations", buildEnd: () => writeDeclarations(entry) }],
    ...options,
  };
}
