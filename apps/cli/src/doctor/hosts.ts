import { type Health, health } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { howToAdd } from "@nerviz/hosts/setup";
import { hostsUsedIn } from "../used-hosts.js";

export function checkUnnamed({ root, plan }: Engine): Health[] {
  return hostsUsedIn([root])
    .filter(({ id }) => !plan.hosts.includes(id))
    .map(({ id, name }) =>
      health.warn(`The project has files of ${name}, where its rules do not hold.`, howToAdd(id, plan)),
    );
}
