import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { appendRecord, readRecordsFrom } from "@nerviz/basics/records";
import { type Storage, WORK_FOLDER } from "@nerviz/core/engine";
import { ensureWorkFolder } from "./folder.js";
import { DiskJournal } from "./journal.js";

/** State in the work folder under `root`. */
export function storageOnDisk(root: string): Storage {
  const workFolder = (mode: string): string => {
    const folder = join(root, WORK_FOLDER, "modes", mode);
    ensureWorkFolder(root);
    mkdirSync(folder, { recursive: true });
    return folder;
  };
  return {
    folder: join(root, WORK_FOLDER),
    journalOf: (session) => new DiskJournal(root, session),
    workFolder,
    logOf(mode, name) {
      const file = join(root, WORK_FOLDER, "modes", mode, `${encodeURIComponent(name)}.jsonl`);
      return {
        append(record) {
          ensureWorkFolder(root);
          appendRecord(file, record);
        },
        read: (from = 0) => readRecordsFrom(file, from),
      };
    },
  };
}
