import { posix } from "node:path";
import { listOf } from "@nerviz/basics/wording";
import { type CommandContext, type Health, health, matchesGlobs } from "@nerviz/core";
import { statusOf } from "@nerviz/markdown/fields";
import type { Options } from "../options.js";
import { folderAround } from "./folders.js";

/** A spec whose status cannot be read freezes nothing, and nothing else would say so. */
export async function examineSpecs(context: CommandContext<Options>): Promise<Health[]> {
  const { freeze } = context.options;
  const files = freeze.length > 0 ? await context.files() : [];
  const isSpec = (path: string): boolean =>
    freeze.some(
      (rule) =>
        matchesGlobs(posix.basename(path), [rule.spec]) &&
        folderAround(context.locate(path), rule)?.path === posix.dirname(path),
    );
  const unreadable = files.filter((path) => isSpec(path) && !statusOf(context.read(path)));
  if (unreadable.length === 0) return [];
  return [
    health.warn(
      `No status can be read in ${listOf(unreadable, 20)}, so nothing there is frozen.`,
      "Start the file with frontmatter that has a line such as `status: draft`.",
    ),
  ];
}
