import { parseArguments } from "@nerviz/shell/options";
import { goPackageFolder } from "@nerviz/toolchains/places";
import type { Call, Runners } from "./call.js";
import { valued } from "./options.js";
import type { Target } from "./target.js";

export const GO_BUILD = `- ${valued("C o p tags ldflags gcflags asmflags mod modfile overlay pgo buildmode covermode coverpkg exec toolexec")}`;
const GO_TEST = `${GO_BUILD} ${valued(`run skip bench benchtime count cpu parallel timeout shuffle vet fuzz fuzztime coverprofile
  cpuprofile memprofile blockprofile mutexprofile trace outputdir`)}`;

/** A file, a folder or an import path. Only `...` reaches into the folders below, and never into another module. */
export function goPackage(word: string, call: Call, exclusions: readonly string[] = []): Target[] {
  if (word.endsWith(".go")) return call.script(word, "go");
  const name = word.replace(/\/?\.\.\.$/, "");
  const path = /^[./]/.test(name)
    ? call.path(name)
    : goPackageFolder(name, call.cwd, call.line.context.locate(call.cwd).root);
  const globs = [name === word ? "*.go" : "**", ...exclusions];
  return path ? [{ path, language: "go", globs, boundary: "go.mod" }] : [];
}

export const GO: Runners = {
  go: [
    "+ - C=",
    (general, start) => {
      const [verb, ...args] = general.words;
      const own = args.includes("-args") ? args.slice(0, args.indexOf("-args")) : args;
      const options = parseArguments(own, verb === "run" ? `+ ${GO_BUILD}` : GO_TEST);
      const call = start.in(general.value("C") ?? options.value("C"));
      const { words } = options;
      if (options.has("n", "c", "list", "h", "help")) return undefined;
      if (verb === "test") {
        if (options.value("run") === "^$" && !options.has("bench", "fuzz")) return undefined;
        return (words.length > 0 ? words : ["."]).flatMap((word) => goPackage(word, call));
      }
      if (verb !== "run") return undefined;
      // The program's own arguments follow its files.
      const fileCount = [...words, ""].findIndex((word) => !word.endsWith(".go"));
      const targets = words
        .slice(0, Math.max(fileCount, 1))
        .flatMap((word) => goPackage(word, call, ["!**/*_test.go"]));
      return targets.length > 0 ? targets : undefined;
    },
  ],
};
