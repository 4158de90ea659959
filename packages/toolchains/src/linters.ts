// From changed files to the runs that lint them. An entry of its own, since only one mode needs it.
import { posix } from "node:path";
import { attempt, foldersUpFrom, groupBy, uniqueBy } from "@nerviz/basics";
import type { RunResult } from "@nerviz/core";
import { batchesOf } from "./batches.js";
import { Disk } from "./disk.js";
import { printedFrom } from "./errors.js";
import type { Reported } from "./linters/reports.js";
import { LINTERS } from "./linters/table.js";
import type { Invocation } from "./types.js";

export type { Reported };

export interface Linting extends Invocation {
  readonly name: string;
  /** From the root. */
  readonly files: readonly string[];
  readonly needsCopy?: boolean;
  /** With paths from the root. Nothing where the run left no report. */
  read(result: RunResult): Reported[] | undefined;
}

/** Each linter that the project configures, by its nearest config. `cache` is a folder that they may write. */
export function lintingsFor(root: string, files: readonly string[], cache: string): Linting[] {
  const disk = new Disk(root);
  return LINTERS.flatMap((linter) => {
    const homes = new Map<string, string | undefined>();
    const homeOf = (file: string): string | undefined => {
      const start = posix.dirname(file);
      if (!homes.has(start)) {
        const folder = foldersUpFrom(start).find((each) => linter.isConfiguredIn(each, disk));
        homes.set(start, folder && (linter.homeOf?.(folder, disk) ?? folder));
      }
      return homes.get(start);
    };
    const own = files.filter(
      (file) => linter.files.test(file) && !/(^|\/)(node_modules|testdata)\//.test(file),
    );
    return [...groupBy(own, homeOf)].flatMap(([home, all]) =>
      home === undefined
        ? []
        : batchesOf(all).map(
            (batch): Linting => ({
              name: linter.name,
              files: batch,
              needsCopy: linter.needsCopy,
              argv: linter.argv(
                batch.map((file) => disk.argument(file, home)),
                home,
                disk,
                cache,
              ),
              cwd: disk.absolute(home),
              env: linter.env,
              read(result) {
                const found = attempt(() => linter.read(result));
                // An empty report of a failed run is the linter's own trouble, unless it only found no file to lint.
                if (
                  !found ||
                  (found.length === 0 && result.status !== "ok" && !/No files found/.test(result.stdout))
                )
                  return undefined;
                const placed = found.map((each) => ({ ...each, path: printedFrom(home, disk)(each.path) }));
                return linter.needsCopy ? uniqueBy(placed, (each) => JSON.stringify(each)) : placed;
              },
            }),
          ),
    );
  });
}
