import { posix } from "node:path";
import { ERROR_FORMATS, errorReader, printedFrom } from "../errors.js";
import { inPlace } from "../formatter.js";
import { goEvents } from "../reports/go.js";
import type { Toolchain } from "../types.js";

const DEV_NULL = process.platform === "win32" ? "NUL" : "/dev/null";

export const go: Toolchain = {
  name: "go",
  language: "go",
  manifests: ["go.mod"],
  claims: /^go\.(sum|work)$/,
  nameOf: (folder, disk) => /^module\s+"?([^\s"]+)/m.exec(disk.text(folder, "go.mod"))?.[1],

  dependsOn({ folder }, other, disk) {
    const words = disk.text(folder, "go.mod").split(/[\s"]+/);
    const isReplaced = words.some(
      (word, index) =>
        words[index - 1] === "=>" && disk.absolute(folder, word) === disk.absolute(other.folder),
    );
    const workspace = disk.nearest(folder, "go.work");
    const isShared = workspace !== undefined && workspace === disk.nearest(other.folder, "go.work");
    return isReplaced || (isShared && words.includes(other.name));
  },

  compilerOf(file, module, disk) {
    if (!module) return undefined;
    const { folder } = module;
    // Go fails on a package that is named and gone.
    const isTest = file.endsWith("_test.go") && disk.hasAny(posix.dirname(file), ".go");
    const [verb, packages] = isTest
      ? [["test", "-c", "-vet=off"], `./${posix.relative(folder, posix.dirname(file))}`]
      : [["build"], "./..."];
    return {
      name: "Go",
      id: `go ${verb[0]} ${posix.join(folder, packages)}`,
      prepare: () => ({
        // `-e` lifts the limit of ten errors. Without `-buildvcs=false`, Go has git rewrite the index.
        argv: ["go", ...verb, "-buildvcs=false", "-gcflags=-e", "-o", DEV_NULL, packages],
        cwd: disk.absolute(folder),
        env: { GOPROXY: "off" },
        errorsIn: errorReader([ERROR_FORMATS.go], printedFrom(folder, disk)),
      }),
    };
  },

  formatterIn: (folder, file, disk) =>
    /\.go$/i.test(file) && disk.has(folder, "go.mod")
      ? inPlace("gofmt", ["gofmt", "-w"], folder, disk)
      : undefined,

  // Go itself skips the packages that a change cannot reach.
  suitesFor: (targets, disk) =>
    targets.map(({ module }) => ({
      name: "go test",
      modules: [module],
      argv: ["go", "test", "./..."],
      reporter: goEvents,
      cwd: disk.absolute(module.folder),
    })),
};
