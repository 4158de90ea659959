// The install from git brings its own packages in a node_modules folder, where Yarn Plug'n'Play does not look.
import { existsSync, readFileSync } from "node:fs";

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  const [, name, subpath] = /^(@nerviz\/[^/]+)(.*)/.exec(specifier) ?? [];
  const manifest = new URL(`../../node_modules/${name}/package.json`, import.meta.url);
  const entry =
    name && existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).exports[`.${subpath}`];
  return next(entry ? new URL(entry.default ?? entry, manifest).href : specifier, context);
}
