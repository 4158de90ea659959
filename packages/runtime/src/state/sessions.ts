import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, namesIn, randomSlice, statsOf } from "@nerviz/basics";
import { readRecords, textOfFileName } from "@nerviz/basics/records";
import type { LogEntry } from "@nerviz/core/engine";
import { JOURNAL_FILE, LOG_FILE, stateFolder } from "./folder.js";

const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

/** A session's first prompt tidies up, and must not take longer for all that has piled up. */
const MOST_CHECKED = 50;
const MOST_REMOVED = 5;

export interface SessionEntry {
  readonly id: string;
  readonly folder: string;
  /** When its journal was last written, which every prompt does. */
  readonly at: number;
}

/** The latest first. */
export function listSessions(
  root: string,
  names: readonly string[] = namesIn(stateFolder(root)),
): SessionEntry[] {
  return names
    .flatMap((name) => {
      const folder = join(stateFolder(root), name);
      const stats = statsOf(join(folder, JOURNAL_FILE)) ?? statsOf(folder);
      return stats && !name.startsWith(".") ? { id: textOfFileName(name), folder, at: stats.mtimeMs } : [];
    })
    .sort((a, b) => b.at - a.at);
}

/** One that cannot go now, as when another session is tidying too, goes the next time. */
export function removeExpiredSessions(root: string, now: number = Date.now()): void {
  const some = listSessions(root, randomSlice(namesIn(stateFolder(root)), MOST_CHECKED));
  for (const { folder } of some.filter(({ at }) => now - at > KEEP_MS).slice(-MOST_REMOVED))
    attempt(() => rmSync(folder, { recursive: true, force: true }));
}

export function readLog({ folder }: SessionEntry): LogEntry[] {
  return readRecords(join(folder, LOG_FILE));
}
