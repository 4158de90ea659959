import { isBuiltin } from "node:module";
import type { ImportReader } from "../reader.js";
import { isPath, resolveSpecifier } from "./resolve.js";
import { readSpecifiers } from "./specifiers.js";

export const javascript: ImportReader = {
  separator: "/",
  importsOf: (text, file, sources) =>
    readSpecifiers(text, file).map(({ specifier, offset, isTypeOnly }) => {
      // A bundler's `?raw` is no part of the name.
      const name = specifier.replace(/\?.*/, "");
      return {
        specifier,
        offset,
        isTypeOnly,
        names: namesOf(name),
        files: () => resolveSpecifier(name, file, sources),
      };
    }),
};

function namesOf(specifier: string): string[] {
  if (isPath(specifier)) return [];
  const bare = specifier.replace(/^node:/, "");
  return isBuiltin(bare) ? [bare, `node:${bare}`] : [specifier];
}
