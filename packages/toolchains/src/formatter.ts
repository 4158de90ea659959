import { batchesOf } from "./batches.js";
import type { Disk } from "./disk.js";
import type { Formatter } from "./types.js";

/** A formatter that rewrites the files at the end of its command line. */
export function inPlace(name: string, argv: readonly string[], folder: string, disk: Disk): Formatter {
  return {
    name,
    folder,
    id: JSON.stringify([folder, argv]),
    commandsFor: (all) =>
      batchesOf(all).map((files) => ({
        argv: [...argv, ...files.map((file) => disk.argument(file, folder))],
        cwd: disk.absolute(folder),
        files,
      })),
  };
}
