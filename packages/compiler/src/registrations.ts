// Writes and removes the files by which Nerviz is registered with a host.
import { rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt, writeInPlace } from "@nerviz/basics";
import { WORK_FOLDER } from "@nerviz/core/engine";
import { defaultSetup, type HostSetup } from "@nerviz/hosts/setup";

/** What a host's settings were before the first build. */
export function backupOf({ id }: HostSetup, root: string): string {
  return join(root, WORK_FOLDER, `settings-before${id === defaultSetup.id ? "" : `-${id}`}.json`);
}

/** With no text the file goes, and so do the folders that it leaves empty. */
export function rewrite(root: string, name: string, text: string | undefined): void {
  if (text !== undefined) {
    writeInPlace(join(root, name), text);
    return;
  }
  rmSync(join(root, name));
  for (let folder = dirname(name); folder !== "."; folder = dirname(folder))
    attempt(() => rmdirSync(join(root, folder)));
}
