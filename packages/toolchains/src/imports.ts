import { extname } from "node:path";
import { go } from "./imports/go.js";
import { java } from "./imports/java.js";
import { javascript } from "./imports/javascript/index.js";
import { python } from "./imports/python.js";
import type { ImportReader } from "./imports/reader.js";
import { SCRIPT_EXTENSIONS } from "./places.js";

export type { Import } from "./imports/reader.js";
export { Sources } from "./imports/sources.js";

const BY_EXTENSION: Readonly<Record<string, ImportReader>> = {
  ...Object.fromEntries(
    [...SCRIPT_EXTENSIONS, ".vue", ".svelte"].map((extension) => [extension, javascript]),
  ),
  ".java": java,
  ".py": python,
  ".pyi": python,
  ".go": go,
};

export function importReaderOf(path: string): ImportReader | undefined {
  return BY_EXTENSION[extname(path).toLowerCase()];
}
export { codeOnly } from "./imports/code.js";
