import { dirname, join, posix } from "node:path";
import { cacheFor } from "../../cache.js";
import type { Disk } from "../../disk.js";
import { ERROR_FORMATS, errorReader, printedFrom } from "../../errors.js";
import { configsAround } from "../../imports/javascript/tsconfig.js";
import type { Compiler } from "../../types.js";
import { binOf } from "./packages.js";

export function tscFor(file: string, disk: Disk): Compiler | undefined {
  const configs = disk.sources
    .once(configsAround, dirname(disk.absolute(file)))
    .filter((each) => !each.file.endsWith("jsconfig.json") && !disk.relative(each.file).startsWith(".."));
  // A file that no config lists may still be imported by one that is listed.
  const owner =
    configs.find((each) => each.lists(disk.absolute(file))) ?? configs.find((each) => !each.isSolution);
  if (!owner || (/\.[cm]?jsx?$/i.test(file) && !owner.option("checkJs")?.value)) return undefined;
  const config = disk.relative(owner.file);

  const folder = posix.dirname(config);
  const name = disk.installed(folder, "node_modules/.bin/vue-tsc") ? "vue-tsc" : "tsc";
  if (/\.vue$/i.test(file) && name === "tsc") return undefined;
  const id = `${name} ${config}`;
  return {
    name,
    id,
    prepare: (cacheFolder) => ({
      argv: [
        ...binOf(name, folder, disk),
        ...["--project", disk.argument(config, folder), "--pretty", "false"],
        ...["--noEmit", "--emitDeclarationOnly", "false", "--incremental"],
        ...["--tsBuildInfoFile", join(cacheFor(id, cacheFolder, disk), "tsbuildinfo")],
      ],
      cwd: disk.absolute(folder),
      errorsIn: errorReader([ERROR_FORMATS.tsc], printedFrom(folder, disk)),
    }),
  };
}
