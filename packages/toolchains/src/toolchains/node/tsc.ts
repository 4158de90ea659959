import { dirname, join, posix } from "node:path";
import { cacheFor } from "../../cache.js";
import type { Disk } from "../../disk.js";
import { ERROR_FORMATS, errorReader, printedFrom } from "../../errors.js";
import { configsAround } from "../../imports/javascript/tsconfig.js";
import type { Compiler } from "../../types.js";
import { binOf } from "./packages.js";

/** `tsc` reads a referenced project from its output, which may be stale or missing. This reads its sources, as editors do. */
const CHECK_WITH_SOURCES = `const [, compiler, config, tsBuildInfoFile] = process.argv;
const ts = require(compiler);
const system = { ...ts.sys, watchFile: () => ({ close() {} }), watchDirectory: () => ({ close() {} }) };
const options = { noEmit: true, emitDeclarationOnly: false, incremental: true, tsBuildInfoFile };
const host = ts.createWatchCompilerHost(config, options, system, undefined, (error) => {
  console.log(ts.formatDiagnostic(error, { ...ts.sys, getCanonicalFileName: String, getNewLine: () => "" }));
  process.exitCode = 1;
}, () => {});
ts.createWatchProgram({ ...host, useSourceOfProjectReferenceRedirect: () => true }).close();`;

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
  // TypeScript 7 has no such library.
  const library =
    name === "tsc" &&
    owner.references().length > 0 &&
    disk.installed(folder, "node_modules/typescript/lib/typescript.js");
  const argvFor = (buildInfo: string): string[] =>
    library
      ? [process.execPath, "--input-type=commonjs", "-e", CHECK_WITH_SOURCES, library, owner.file, buildInfo]
      : [
          ...binOf(name, folder, disk),
          ...["--project", disk.argument(config, folder), "--pretty", "false"],
          ...["--noEmit", "--emitDeclarationOnly", "false", "--incremental", "--tsBuildInfoFile", buildInfo],
        ];
  return {
    name,
    id,
    prepare: (cacheFolder) => ({
      argv: argvFor(join(cacheFor(id, cacheFolder, disk), "tsbuildinfo")),
      cwd: disk.absolute(folder),
      errorsIn: errorReader([ERROR_FORMATS.tsc], printedFrom(folder, disk)),
    }),
  };
}
