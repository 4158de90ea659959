import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultSetup, type HostSetup, SETUPS } from "@nerviz/hosts/setup";

/** Those beside the default one that have left their files in one of these folders. */
export function hostsUsedIn(folders: readonly string[]): HostSetup[] {
  return SETUPS.filter(
    ({ id, signs }) =>
      id !== defaultSetup.id &&
      folders.some((folder) => signs.some((sign) => existsSync(join(folder, sign)))),
  );
}
