import type { CommandContext } from "@nerviz/core";
import { type Checked, checkFile } from "./check.js";
import { subjectsAmong } from "./inventory.js";
import type { Options } from "./options.js";

export function checkAll(files: readonly string[], context: CommandContext<Options>): Checked[] {
  return subjectsAmong(files, context).flatMap((subject) => {
    context.progress(subject.path);
    return checkFile(subject, context.options) ?? [];
  });
}
