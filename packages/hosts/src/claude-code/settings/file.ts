import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lineFinder } from "@nerviz/basics";
import { ProjectError, parseJsonTree } from "@nerviz/basics/problems";
import type { Node } from "jsonc-parser";
import { SETTINGS_FILE } from "../registration.js";
import { childOf } from "./splice.js";

export interface Settings {
  readonly text: string;
  readonly tree: Node;
}

/** A file that cannot be edited safely is refused, never replaced. */
export function readSettings(root: string): Settings {
  const file = join(root, SETTINGS_FILE);
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const text = bytes.toString("utf8");
  if (!Buffer.from(text).equals(bytes)) {
    throw new ProjectError(`${SETTINGS_FILE} is not saved as UTF-8. Save it as UTF-8, and try again.`);
  }
  return parseSettings(text.trim() === "" ? "{}\n" : text);
}

export function parseSettings(text: string): Settings {
  // A space for the BOM keeps every offset, and the text keeps its BOM.
  const tree = parseJsonTree(text.replace(/^\uFEFF/, " "), SETTINGS_FILE, "strict");
  const hooks = childOf(tree, "hooks");
  const expect = (node: Node | undefined, type: Node["type"], what: string): void => {
    if (!node || node.type === type) return;
    const line = lineFinder(text)(node.offset);
    throw new ProjectError(
      `${SETTINGS_FILE}:${line}: ${what} must be an ${type}. Correct it, and try again.`,
    );
  };
  expect(tree, "object", "the settings");
  expect(hooks, "object", '"hooks"');
  for (const { children } of hooks?.children ?? [])
    expect(children?.[1], "array", `"hooks.${children?.[0]?.value}"`);
  return { text, tree };
}
