import { isFile, statsOf } from "@nerviz/basics";
import { type Call, type Runner, type Runners, without } from "./call.js";
import { valued } from "./options.js";
import type { Target } from "./target.js";

const MANIFESTS = ["package.json"];
const TEST_FILES = ["**/*[._]{test,spec}.*", "**/__tests__/**"];

/** These runners take their words as filters: they run the test files whose path holds one. */
export function filtered(filters: readonly string[], call: Call): Target[] {
  if (filters.length === 0) return call.tests([], "javascript", MANIFESTS);
  return filters.map((filter): Target => {
    const text = filter.replace(/:\d+$/, "");
    const path = call.path(text);
    if (isFile(path) && /[._](test|spec)\.|__tests__|\/tests?\//.test(path))
      return { path, language: "javascript" };
    const tests = { language: "javascript", globs: TEST_FILES } as const;
    if (/^[./]/.test(text) && statsOf(path)) return { ...tests, path };
    // Of a regular expression, only its choices and its escapes are read.
    const containing = text.replace(/\.\*|[\\^$()]/g, "").split("|");
    return { ...tests, path: call.moduleFolder(MANIFESTS), containing };
  });
}

function named(spec: string): Runner {
  return [
    spec,
    (options, call) =>
      without(options.values("ignore"), call.tests(options.words, "javascript", MANIFESTS), call),
  ];
}

export const JAVASCRIPT_TESTS: Runners = {
  vitest: [
    `h|v|clearCache|listTags|mergeReports|merge-reports|standalone|typecheck.only|idle
     ${valued(`r|root c|config t|testNamePattern dir reporter outputFile mode browser pool execArgv maxWorkers minWorkers
     environment shard testTimeout hookTimeout bail retry diff exclude project slowTestThreshold maxConcurrency configLoader
     tagsFilter coverage.provider coverage.reporter coverage.include coverage.exclude coverage.reportsDirectory`)}`,
    (options, start) => {
      const call = start.in(options.value("root"));
      const [verb = "", ...rest] = options.words;
      if (["list", "init", "complete", "typecheck"].includes(verb)) return undefined;
      if (verb === "related") return rest.flatMap((word) => call.script(word, "javascript"));
      const words = ["run", "watch", "dev", "bench"].includes(verb) ? rest : options.words;
      // `--changed` and `--silent` may take a value.
      const filters = words.filter(
        (word) =>
          call.args[call.args.indexOf(word) - 1] !== "--changed" && !/^(true|false|passed-only)$/.test(word),
      );
      return without(options.values("exclude"), filtered(filters, call), call);
    },
  ],
  jest: [
    `h|v|listTests|showConfig|clearCache|init|idle
     ${valued(`c|config t|testNamePattern w|maxWorkers testPathPatterns|testPathPattern testPathIgnorePatterns rootDir env
     testEnvironment reporters outputFile testTimeout shard seed changedSince collectCoverageFrom coverageDirectory
     coverageReporters coverageProvider selectProjects ignoreProjects maxConcurrency`)}`,
    (options, start) => {
      const call = start.in(options.value("rootDir"));
      if (options.has("findRelatedTests", "runTestsByPath"))
        return options.words.flatMap((word) => call.script(word, "javascript"));
      // `--bail` may take a number.
      const filters = [...options.words, ...options.values("testPathPattern")].filter(
        (word) => !/^(\d+|true|false)$/.test(word),
      );
      return filtered(filters, call);
    },
  ],
  playwright: [
    `h|V|list|idle ${valued("c|config g|grep grep-invert j|workers project reporter retries timeout shard output trace repeat-each")}`,
    ({ words: [verb, ...filters] }, call) => (verb === "test" ? filtered(filters, call) : undefined),
  ],
  mocha: named(`h|V|dry-run|list-reporters|list-interfaces|idle
    ${valued("r|require R|reporter O|reporter-option g|grep f|fgrep t|timeout s|slow u|ui j|jobs n|node-option config extension file retries exclude|ignore")}`),
  ava: named(valued("m|match T|timeout c|concurrency config node-arguments")),
  "react-scripts": [
    "+",
    ({ words: [verb, ...args] }, call) => (verb === "test" ? call.start(["jest", ...args]) : undefined),
  ],
};
