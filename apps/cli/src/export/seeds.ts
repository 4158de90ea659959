// Files that are the user's from the start. The stamp does not list them, and nothing in them is ever replaced.
import { join } from "node:path";
import { fieldsOf, isFields, parseFields, readText } from "@nerviz/basics";
import type { Files } from "@nerviz/blueprints";
import { digestOfText, digestOnDisk } from "./stamp.js";
import type { Step } from "./steps.js";

/** A project has these before it has any code, and the starter does not work without its part of them. */
const JOINS: Readonly<Record<string, (own: string, seed: string) => string>> = {
  ".gitignore": (own, seed) => {
    const missing = seed.split("\n").filter((line) => line && !own.split(/\r?\n/).includes(line));
    return missing.length > 0 ? `${own.trimEnd()}\n${missing.join("\n")}\n` : own;
  },
  "package.json": (own, seed) => {
    const fields = parseFields(own);
    return fields ? `${JSON.stringify(withDefaults(fields, parseFields(seed)), null, 2)}\n` : own;
  },
};

/** When they are asked for, as by `--starter`, one that exists already is merged into or reported as kept. */
export function seedSteps(root: string, seeds: Files, areAskedFor: boolean): Step[] {
  return Object.entries(seeds).map(([path, text]): Step => {
    const present = digestOnDisk(root, path);
    if (present === undefined) return { path, action: "write", text };
    if (present === digestOfText(text) || !areAskedFor) return { path, action: "none" };
    const own = readText(join(root, path));
    const joined = own === undefined ? own : (JOINS[path]?.(own, text) ?? own);
    return joined === undefined || joined === own
      ? { path, action: "keep", why: "it is your own" }
      : { path, action: "update", text: joined };
  });
}

function withDefaults(own: unknown, defaults: unknown): unknown {
  if (!isFields(own) || !isFields(defaults)) return own ?? defaults;
  return Object.fromEntries(
    Object.keys({ ...own, ...defaults }).map((key) => [key, withDefaults(own[key], fieldsOf(defaults)[key])]),
  );
}
