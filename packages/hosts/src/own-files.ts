// This file sits directly in src/, and its bundle directly in dist/, so one relative path serves both.
import { readFileSync } from "node:fs";

export function pluginScript(): string {
  return readFileSync(new URL("../dist/opencode-plugin.js", import.meta.url), "utf8");
}
