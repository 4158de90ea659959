// Parallel calls meet a stale cache together, and twenty builds at once would all run out of time.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt, codeOf, parseFields, readText } from "@nerviz/basics";
import { CACHE_FOLDER, isUnchanged, MANIFEST_FILE, type Manifest, stampOf } from "@nerviz/runtime/cache";

/** Leaves time for a build of one's own within the launcher's limit. */
const PATIENCE_MS = 15_000;
const POLL_MS = 50;

/** Runs `build`, unless another process does the same build meanwhile. Two builds at once are slow, and never wrong. */
export async function buildOnce(root: string, build: () => Promise<void>): Promise<void> {
  const folder = join(root, CACHE_FOLDER);
  const [lock, manifest] = [join(folder, "rebuilding"), join(folder, MANIFEST_FILE)];
  const [before, deadline] = [stampOf(manifest), Date.now() + PATIENCE_MS];
  while (isTaken(lock, folder) && Date.now() < deadline) await sleep(POLL_MS);
  try {
    const written =
      stampOf(manifest) === before ? undefined : (parseFields(readText(manifest)) as Manifest | undefined);
    if (!written || !isUnchanged(written.inputs, root)) await build();
  } finally {
    if (readText(lock) === String(process.pid) || Date.now() >= deadline) attempt(() => rmSync(lock));
  }
}

/** Takes the lock if it is free, and frees one whose process has ended for the next try. */
function isTaken(lock: string, folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return false;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") return false;
    const holder = Number(readText(lock));
    // With no id, it has just been made or released.
    if (holder && !attempt(() => process.kill(holder, 0))) attempt(() => rmSync(lock));
    return true;
  }
}
