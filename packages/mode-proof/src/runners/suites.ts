// Test runners and build tools with one plain rule each.

import { isFile } from "@nerviz/basics";
import type { OptionSpec } from "@nerviz/shell/options";
import { folderWith } from "../disk.js";
import type { Language } from "../languages/table.js";
import type { Runner, Runners } from "./call.js";
import { ownWords, valued } from "./options.js";

/** Its operands are test files or folders. */
function suite(language: Language, manifests: readonly string[], spec: OptionSpec): Runner {
  return [spec, ({ words }, call) => call.tests(words, language, manifests)];
}

/** These subcommands run the module, or only the source files that follow them. */
function subcommands(
  verbs: RegExp,
  language: Language,
  manifests: readonly string[],
  spec: OptionSpec = "",
): Runner {
  return [
    `h|idle ${spec}`,
    (options, start) => {
      const [verb = "", ...rest] = ownWords(options);
      const call = start.in(options.value("project")?.replace(/[^/]+\.\w+proj$/, "."));
      if (/\.(swift|dart|fsx)$/.test(verb)) return call.script(verb, language);
      if (!verbs.test(verb)) return undefined;
      return call.tests(
        rest.filter((word) => /\.(rb|exs|dart|cs)(:\d+)?$/.test(word)),
        language,
        manifests,
      );
    },
  ];
}

/** Its targets are the project's own. Those named for a test or a run may run any language. */
function tasks(files: readonly string[], spec: OptionSpec): Runner {
  return [
    spec,
    (options, start) => {
      const call = start.in(options.value("directory"));
      const path = isFile(call.path(options.value("file") ?? ".")) ? call.cwd : folderWith(files, call.cwd);
      const isRun = [...options.words, ...options.values("target")].some((word) =>
        /^(\w+:)?(tests?([-_:]\w+)?|run)$/.test(word),
      );
      return path && isRun ? [{ path }] : undefined;
    },
  ];
}

const phpunit = suite(
  "php",
  ["composer.json"],
  `h|list-tests|list-suites|list-groups|idle ${valued("c|configuration d filter testsuite group exclude-group bootstrap log-junit")}`,
);
const dart = subcommands(/^(test|run)$/, "dart", ["pubspec.yaml"]);
const rake = subcommands(/^(test|spec)(:\w+)?$/, "ruby", ["Gemfile", "Rakefile"], "dry-run|T|tasks|idle");

export const SUITES: Runners = {
  rspec: suite(
    "ruby",
    ["Gemfile"],
    `h|v|init|dry-run|idle ${valued("e|example t|tag f|format o|out r|require I seed order")}`,
  ),
  phpunit,
  pest: phpunit,
  prove: suite("perl", ["Makefile.PL", "cpanfile"], `h|V|D|dry|idle ${valued("I j|jobs")}`),
  // A Bats file is no code of its own, and what it tests is not read.
  bats: ["h|v|c|count|idle", (_, call) => call.tests([], "shell", [])],
  ctest: ["- N|show-only|h|idle", (_, call) => call.tests([], "c", ["CMakeLists.txt"])],
  rake,
  rails: rake,
  mix: subcommands(/^(test|run)$/, "elixir", ["mix.exs"]),
  dart,
  flutter: dart,
  swift: subcommands(/^(test|run)$/, "swift", ["Package.swift"], "l|list-tests|idle"),
  dotnet: subcommands(/^(test|run)$/, "dotnet", [], "t|list-tests|idle project="),
  sbt: subcommands(/^(\w+\/)?(test|run)(Only|Quick|Main)?\b/, "jvm", ["build.sbt"]),
  ng: subcommands(/^(test|t)$/, "javascript", ["angular.json"]),
  make: tasks(
    ["Makefile", "makefile", "GNUmakefile"],
    "h|v|n|q|t|dry-run|just-print|question|idle C|directory= f|file=",
  ),
  just: tasks(
    ["justfile", "Justfile", ".justfile"],
    "h|V|n|l|s|dry-run|list|show|idle d|working-directory|directory= f|justfile|file=",
  ),
  nx: tasks(["nx.json"], "graph|idle t|targets|target="),
};
