import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lineFinder } from "@nerviz/basics";
import { ProjectError, parseJsonTree } from "@nerviz/basics/problems";
import type { Node } from "jsonc-parser";
import { childOf } from "./splice.js";

/** A JSON file that holds a host's hooks, by event, beside the user's own settings. */
export interface SettingsFile {
  /** From the project root. */
  readonly path: string;
  readonly takesComments?: boolean;
  /** Its text when it holds nothing. */
  readonly blank: string;
}

export interface Settings {
  readonly file: SettingsFile;
  readonly text: string;
  readonly tree: Node;
}

/** A file that cannot be edited safely is refused, never replaced. */
export function readSettings(root: string, file: SettingsFile): Settings {
  const path = join(root, file.path);
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const text = bytes.toString("utf8");
  if (!Buffer.from(text).equals(bytes)) {
    throw new ProjectError(`${file.path} is not saved as UTF-8. Save it as UTF-8, and try again.`);
  }
  return parseSettings(text.trim() === "" ? file.blank : text, file);
}

export function parseSettings(text: string, file: SettingsFile): Settings {
  // A space for the BOM keeps every offset, and the text keeps its BOM.
  const tree = parseJsonTree(
    text.replace(/^\uFEFF/, " "),
    file.path,
    file.takesComments ? "lenient" : "strict",
  );
  const hooks = childOf(tree, "hooks");
  const expect = (node: Node | undefined, type: Node["type"], what: string): void => {
    if (!node || node.type === type) return;
    const line = lineFinder(text)(node.offset);
    throw new ProjectError(`${file.path}:${line}: ${what} must be an ${type}. Correct it, and try again.`);
  };
  expect(tree, "object", "the settings");
  expect(hooks, "object", '"hooks"');
  for (const { children } of hooks?.children ?? [])
    expect(children?.[1], "array", `"hooks.${children?.[0]?.value}"`);
  return { file, text, tree };
}
