// An entry of its own: it needs none of the parsers that the readers of imports do.
import { extname, join, sep } from "node:path";
import { packageFolders } from "./imports/go.js";
import { Sources } from "./imports/sources.js";

export const SCRIPT_EXTENSIONS: readonly string[] = [
  ".ts",
  ".tsx",
  ".mts",
  ".cts",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
];
const IMPLIED = [...SCRIPT_EXTENSIONS, ".d.ts", ".json", ".vue"];
/** TypeScript is imported by the name of its output. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

/** The files that an import of this path may load, in the order in which they are tried. */
export function placesFor(path: string): string[] {
  const extension = extname(path);
  const sources = SOURCES[extension]?.map((source) => path.slice(0, -extension.length) + source);
  return (
    sources ?? [path, ...[path, join(path, "index")].flatMap((stem) => IMPLIED.map((each) => stem + each))]
  );
}

/** The folder of a Go package in the project, by its import path. */
export function goPackageFolder(name: string, from: string, root: string): string | undefined {
  return packageFolders(name, from, new Sources(root))[0]?.replaceAll(sep, "/");
}
