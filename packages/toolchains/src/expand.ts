import { groupBy } from "@nerviz/basics";
import { batchesOf } from "./batches.js";
import { applies, type CommandRule, type Moment } from "./commands.js";
import type { Disk } from "./disk.js";
import type { Invocation } from "./types.js";

export interface Expanded extends Invocation {
  readonly rule: CommandRule;
  /** The changed files that it runs for. */
  readonly files: readonly string[];
}

export function expand(
  rule: CommandRule,
  moment: Moment,
  changed: readonly string[],
  moduleFolderOf: (file: string) => string,
  disk: Disk,
): Expanded[] {
  const takesFiles = rule.run.includes("{files}");
  const isPerModule = [...rule.run, rule.cwd].some((word) => word?.includes("{module}"));
  const matching = changed.filter(
    (file) => applies(rule, moment, file) && (!takesFiles || disk.has(".", file)),
  );
  return [...groupBy(matching, (file) => (isPerModule ? moduleFolderOf(file) : "."))].flatMap(
    ([module, all]) => {
      const cwd = disk.absolute((rule.cwd ?? ".").replaceAll("{module}", () => module));
      return (takesFiles ? batchesOf(all) : [all]).map((files) => ({
        rule,
        files,
        cwd,
        argv: rule.run.flatMap((word) =>
          word === "{files}"
            ? files.map((file) => disk.argument(file, cwd))
            : word.replaceAll("{module}", () => disk.argument(module, cwd)),
        ),
      }));
    },
  );
}
