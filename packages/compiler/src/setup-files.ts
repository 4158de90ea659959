import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { SetupRole } from "@nerviz/core";
import type { Plan } from "@nerviz/core/engine";
import { defaultSetup, setupsOf } from "@nerviz/hosts/setup";
import { CONFIG_NAMES, LOCAL_NAMES } from "./config/find.js";
import type { Inputs } from "./inputs.js";

const FIXED_ROLES: Readonly<Record<string, SetupRole>> = {
  ...Object.fromEntries([...CONFIG_NAMES, ...LOCAL_NAMES].map((name) => [name, "config"] as const)),
  "package.json": "package",
  [defaultSetup.launcher]: "launcher",
  [defaultSetup.resident]: "launcher",
};

/** The project's files that decide what Nerviz does. A link counts under the name it leads to as well. */
export function setupFilesOf(inputs: Inputs, hosts: Plan["hosts"]): Plan["setup"] {
  // Other hosts load the first one's settings too.
  const settings = setupsOf({ hosts: [defaultSetup.id, ...hosts] }).flatMap((each) => [
    each.settings,
    ...each.otherSettings,
  ]);
  const read = Object.keys(inputs.stamps).filter((name) => !/(^|\/)node_modules(\/|$)/.test(name));
  const roles = Object.entries({
    ...Object.fromEntries(read.map((name) => [name, "config"] as const)),
    ...FIXED_ROLES,
    ...Object.fromEntries(settings.map((name) => [name, "settings"] as const)),
  });
  const targets = roles.flatMap(([name, role]) => {
    const file = join(inputs.root, name);
    return existsSync(file) ? [[inputs.nameOf(realpathSync(file)), role] as const] : [];
  });
  const inProject = [...roles, ...targets].filter(([name]) => !isAbsolute(name));
  return Object.fromEntries(inProject.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
