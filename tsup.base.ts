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
    // Else one that package.json fails to list would be copied in, unseen.
    external: [/^@nerviz\//],
    clean: true,
    removeNodeProtocol: false,
    plugins: [{ name: "declarations", buildEnd: () => writeDeclarations(entry) }],
    ...options,
  };
}
