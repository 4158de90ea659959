import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, namesIn, readText } from "@nerviz/basics";
import { WORK_FOLDER } from "@nerviz/core/engine";
import { defaultSetup, SETUPS } from "@nerviz/hosts/setup";
import { OWN_IGNORES, stateFolder } from "@nerviz/runtime";
import { CACHE_FOLDER } from "@nerviz/runtime/cache";
import { JSON_SCHEMA_FILE } from "./config/json-schema.js";
import { GENERATED } from "./own-files.js";
import { backupOf, rewrite } from "./registrations.js";

export interface UninstallReport {
  readonly changed: readonly string[];
  /** What modes have stored in the work folder, which may be the user's records. */
  readonly kept: readonly string[];
}

/** Removes what `build` added, and needs no config that loads. The settings go first, as they start the launcher. */
export function uninstall(root: string): UninstallReport {
  const changed: string[] = [];
  const edits = SETUPS.map((setup) => [setup, setup.unregister(root, backupOf(setup, root))] as const);
  const servers = defaultSetup.serversEdit(root, false);
  for (const [setup, edit] of edits) {
    if (edit) rewrite(root, setup.settings, edit.text);
    if (edit) changed.push(setup.settings);
    rmSync(backupOf(setup, root), { force: true });
  }
  attempt(() => defaultSetup.coverSubfolders(root));
  if (servers) {
    rewrite(root, defaultSetup.servers, servers.text);
    changed.push(defaultSetup.servers);
  }
  for (const script of [defaultSetup.resident, defaultSetup.launcher]) {
    if (!readText(join(root, script))?.startsWith(GENERATED)) continue;
    rewrite(root, script, undefined);
    changed.push(script);
  }
  const work = join(root, WORK_FOLDER);
  const disposable = [CACHE_FOLDER, JSON_SCHEMA_FILE, `${WORK_FOLDER}/modes`];
  for (const path of [stateFolder(root), ...disposable.map((name) => join(root, name))])
    rmSync(path, { recursive: true, force: true });
  const kept = namesIn(work).filter((name) => !Object.hasOwn(OWN_IGNORES, name));
  if (kept.length === 0) rmSync(work, { recursive: true, force: true });
  return { changed, kept: kept.map((name) => `${WORK_FOLDER}/${name}`) };
}
