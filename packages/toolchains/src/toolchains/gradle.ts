import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { foldersUpFrom, groupBy, isWithin } from "@nerviz/basics";
import { cacheFor } from "../cache.js";
import type { Disk } from "../disk.js";
import { ERROR_FORMATS, errorReader, printedFrom } from "../errors.js";
import { junitFolders } from "../reports/junit.js";
import type { Toolchain } from "../types.js";
import { wrapperOr } from "./wrapper.js";

const BUILD_FILES = ["build.gradle", "build.gradle.kts"];
const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];
/** Moves each project's build/ beside this script. */
const INIT_SCRIPT = `def cache = initscript.sourceFile.parentFile
allprojects { layout.buildDirectory.set(new File(cache, "build/" + projectDir.path.md5())) }
`;

export const gradle: Toolchain = {
  name: "gradle",
  language: "java",
  manifests: [...BUILD_FILES, ...SETTINGS_FILES],
  nameOf: (folder, disk) =>
    /rootProject\.name\s*=\s*["']([^"']+)/.exec(
      SETTINGS_FILES.map((name) => disk.text(folder, name)).join(""),
    )?.[1],

  dependsOn({ folder }, other, disk) {
    if (buildOf(folder, disk) !== buildOf(other.folder, disk)) return false;
    // `project(":libs:my-core")` and `projects.libs.myCore`. Settings may place a project anywhere, so its last name decides.
    const used = [
      ...scriptOf(folder, disk).matchAll(
        /\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"']+)|\bprojects\.([\w.]+)/g,
      ),
    ];
    const plain = (name = ""): string => name.replace(/[-_]/g, "").toLowerCase();
    return used.some(
      ([, path, accessor]) =>
        plain((path?.split(":") ?? accessor?.split("."))?.at(-1)) === plain(posix.basename(other.folder)),
    );
  },

  compilerOf(file, module, disk) {
    // Android has a task for each variant, and none for all.
    if (!module || /\bandroid\s*\{/.test(scriptOf(module.folder, disk))) return undefined;
    const { folder } = module;
    const task = /(^|\/)src\/test\//.test(file) ? "testClasses" : "classes";
    return {
      name: "Gradle",
      id: `gradle ${task} ${folder}`,
      prepare(cacheFolder) {
        const cache = cacheFor(`gradle ${buildOf(folder, disk)}`, cacheFolder, disk);
        writeFileSync(join(cache, "init.gradle"), INIT_SCRIPT);
        return {
          argv: [
            ...gradleIn(folder, disk),
            ...[
              "--offline",
              "--quiet",
              "--no-configuration-cache",
              "--init-script",
              join(cache, "init.gradle"),
            ],
            ...[
              "--project-cache-dir",
              join(cache, "project"),
              `-Pkotlin.project.persistent.dir=${join(cache, "kotlin")}`,
            ],
            task,
          ],
          cwd: disk.absolute(folder),
          errorsIn: errorReader([ERROR_FORMATS.javac, ERROR_FORMATS.kotlin], printedFrom(folder, disk)),
        };
      },
    };
  },

  formatterIn(folder, file, disk) {
    const configures = (each: string): boolean => /\bspotless\b/i.test(scriptOf(each, disk));
    if (
      !/\.(java|kts?)$/i.test(file) ||
      !disk.has(folder, ...BUILD_FILES) ||
      !foldersUpFrom(folder).some(configures)
    )
      return undefined;
    const top = buildOf(folder, disk);
    return {
      name: "Spotless",
      id: `spotless ${top}`,
      folder: top,
      commandsFor: (files) =>
        files.map((each) => ({
          argv: [
            ...gradleIn(top, disk),
            "--offline",
            "--quiet",
            "spotlessApply",
            `-PspotlessIdeHook=${disk.absolute(each)}`,
          ],
          cwd: disk.absolute(top),
          files: [each],
        })),
    };
  },

  suitesFor(targets, disk, allFiles) {
    const reportsBelow = (folder: string): string[] =>
      allFiles
        .filter((file) => BUILD_FILES.includes(posix.basename(file)) && isWithin(folder, file))
        .map((file) => disk.absolute(posix.dirname(file), "build/test-results/test"));
    const modules = targets.map(({ module }) => module);
    // A task runs in the project of the working folder, and in those below it.
    const covering = (folder: string): string | undefined =>
      foldersUpFrom(folder).findLast(
        (each) =>
          buildOf(each, disk) === buildOf(folder, disk) && modules.some((module) => module.folder === each),
      );
    return [...groupBy(modules, ({ folder }) => covering(folder) ?? folder)].map(([folder, own]) => ({
      name: "gradle test",
      modules: own,
      argv: [...gradleIn(folder, disk), "--continue", "test"],
      reporter: junitFolders(reportsBelow(folder), /^Execution failed for task '(?![^']*:test').*/m),
      cwd: disk.absolute(folder),
    }));
  },
};

function gradleIn(folder: string, disk: Disk): string[] {
  return [...wrapperOr("gradle", "gradlew", ".bat", folder, disk), "--console=plain"];
}

function buildOf(folder: string, disk: Disk): string {
  return disk.nearest(folder, ...SETTINGS_FILES) ?? folder;
}

function scriptOf(folder: string, disk: Disk): string {
  return BUILD_FILES.map((name) => disk.text(folder, name))
    .join("\n")
    .replace(/^\s*\/\/.*/gm, "");
}
