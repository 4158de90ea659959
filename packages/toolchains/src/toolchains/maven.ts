import { posix } from "node:path";
import { foldersUpFrom, groupBy } from "@nerviz/basics";
import { batchesOf } from "../batches.js";
import { cacheFor, mirror } from "../cache.js";
import type { Disk } from "../disk.js";
import { ERROR_FORMATS, errorReader } from "../errors.js";
import { junitFolders } from "../reports/junit.js";
import type { Toolchain } from "../types.js";
import { wrapperOr } from "./wrapper.js";

export const maven: Toolchain = {
  name: "maven",
  language: "java",
  manifests: ["pom.xml"],
  nameOf: (folder, disk) => valuesOf("artifactId", without("parent", pomOf(folder, disk)))[0],

  dependsOn: ({ folder }, other, disk) =>
    valuesOf("artifactId", without("dependencyManagement", pomOf(folder, disk))).includes(other.name) &&
    reactorOf(folder, disk) === reactorOf(other.folder, disk),

  compilerOf(file, module, disk) {
    if (!module) return undefined;
    const top = reactorOf(module.folder, disk);
    const goal = /(^|\/)src\/test\//.test(file) ? "test-compile" : "compile";
    return {
      name: "Maven",
      id: `mvn ${goal} ${module.folder}`,
      prepare(cacheFolder) {
        // No flag moves target/.
        const { cwd, placeOf } = mirror(
          top,
          modulesBelow(top, disk),
          cacheFor(`mvn ${top}`, cacheFolder, disk),
          disk,
        );
        return {
          argv: [...mvn(top, disk), "--offline", "--quiet", ...selecting([module.folder], top, disk), goal],
          cwd,
          errorsIn: errorReader([ERROR_FORMATS.maven, ERROR_FORMATS.kotlin], placeOf),
        };
      },
    };
  },

  formatterIn(folder, file, disk) {
    const inherits = (each: string): boolean => pomOf(each, disk).includes("spotless-maven-plugin");
    if (!/\.(java|kt)$/i.test(file) || !disk.has(folder, "pom.xml") || !foldersUpFrom(folder).some(inherits))
      return undefined;
    // Spotless takes regular expressions for absolute paths, with commas between them.
    const patternFor = (path: string): string =>
      disk
        .absolute(path)
        .replace(/[^\w/-]/gu, (sign) => `\\x{${sign.codePointAt(0)?.toString(16)}}`)
        .replaceAll("\\x{2e}", "\\.");
    return {
      name: "Spotless",
      id: `spotless ${folder}`,
      folder,
      commandsFor: (all) =>
        batchesOf(all).map((files) => ({
          argv: [
            ...mvn(folder, disk),
            ...["--offline", "--quiet", "--non-recursive", "spotless:apply"],
            `-DspotlessFiles=${files.map(patternFor).join(",")}`,
          ],
          cwd: disk.absolute(folder),
          files,
        })),
    };
  },

  suitesFor: (targets, disk) =>
    [...groupBy(targets, ({ module }) => reactorOf(module.folder, disk))].map(([top, own]) => {
      const folders = own.map(({ module }) => module.folder);
      const reports = modulesBelow(top, disk).map((folder) =>
        disk.absolute(folder, "target/surefire-reports"),
      );
      return {
        name: "mvn test",
        modules: own.map(({ module }) => module),
        argv: [...mvn(top, disk), ...selecting(folders, top, disk), "test"],
        cwd: disk.absolute(top),
        reporter: {
          ...junitFolders(reports, /^\[ERROR\] Failed to execute goal .*/m),
          // An old failure in one module must not keep the next from being tested.
          argsFor: () => ["-Dmaven.test.failure.ignore=true"],
        },
      };
    }),
};

function mvn(folder: string, disk: Disk): string[] {
  return [...wrapperOr("mvn", "mvnw", ".cmd", folder, disk), "--batch-mode"];
}

/** With the modules that they need, which are not installed anywhere. */
function selecting(folders: readonly string[], top: string, disk: Disk): string[] {
  if (folders.includes(top)) return [];
  return ["-pl", folders.map((folder) => disk.argument(folder, top)).join(","), "-am"];
}

/** The topmost folder whose build includes this one. */
function reactorOf(folder: string, disk: Disk): string {
  return foldersUpFrom(folder).findLast((top) => modulesBelow(top, disk).includes(folder)) ?? folder;
}

function modulesBelow(top: string, disk: Disk): string[] {
  const folders = new Set([top]);
  for (const folder of folders) {
    for (const name of valuesOf("module", without("profiles", pomOf(folder, disk))))
      folders.add(posix.join(folder, name.replace(/\/(pom\.xml)?$/, "")));
  }
  return [...folders];
}

function pomOf(folder: string, disk: Disk): string {
  return disk.text(folder, "pom.xml").replace(/<!--.*?-->/gs, "");
}

function without(element: string, xml: string): string {
  return xml.replace(new RegExp(`<${element}>.*?</${element}>`, "gs"), "");
}

function valuesOf(element: string, xml: string): string[] {
  return [...xml.matchAll(new RegExp(`<${element}>([^<]*)<`, "g"))].map(([, value = ""]) => value.trim());
}
