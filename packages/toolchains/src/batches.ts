import { groupBy } from "@nerviz/basics";

/** What a command line may hold on Windows, where a `.cmd` shim has the least room; far less than elsewhere. */
const MAX_CHARACTERS = process.platform === "win32" ? 6000 : 100_000;

/** Splits files so that each part fits on a command line. */
export function batchesOf(files: readonly string[]): string[][] {
  let length = 0;
  const batchOf = (file: string): number => {
    length += file.length + 3;
    return Math.floor(length / MAX_CHARACTERS);
  };
  return [...groupBy(files, batchOf).values()];
}
