import { posix } from "node:path";
import { foldersUpFrom, isFile, statsOf } from "@nerviz/basics";
import { parseArguments } from "@nerviz/shell/options";
import { type Call, importsOf, type Runner, type Runners, without } from "./call.js";
import { ownWords, valued } from "./options.js";
import type { Target } from "./target.js";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "pytest.ini"];

const pytest: Runner = [
  `h|V|co|collect-only|collectonly|fixtures|funcargs|fixtures-per-test|markers|setup-only|setup-plan|cache-show|idle
   ${valued(`k m r p n|numprocesses c|config-file o|override-ini W|pythonwarnings ignore-glob|ignore deselect maxfail capture
   tb color durations durations-min verbosity rootdir confcutdir basetemp import-mode junit-xml junitxml log-file log-level
   log-cli-level doctest-glob cov-report cov-config cov-fail-under dist timeout reruns html ds`)}`,
  async (options, call) => {
    const isCoverageSource = (word: string): boolean => call.args[call.args.indexOf(word) - 1] === "--cov";
    // Plugins bring more options, whose values are neither on the disk nor like a path.
    const isPath = (word: string): boolean =>
      /\.py\b|\//.test(word) || statsOf(call.path(word)) !== undefined;
    const isValue = (word: string): boolean => /^--[^=]+$/.test(call.args[call.args.indexOf(word) - 1] ?? "");
    const words = options.words.filter((word) => !isCoverageSource(word) && (isPath(word) || !isValue(word)));
    const named = await (options.has("pyargs")
      ? dotted(words, call)
      : call.tests(words, "python", MANIFESTS));
    const fixtures = named
      .flatMap(({ path }) => foldersUpFrom(path).map((folder) => `${folder}/conftest.py`))
      .filter((file) => isFile(file) && !options.has("noconftest"));
    return [
      ...without(options.values("ignore"), named, call),
      ...fixtures.flatMap((file) => call.script(file, "python")),
    ];
  },
];

/** Files, or names such as `tests.test_calc.Adding.test_zero`, which end in any number of names inside a module. */
async function dotted(names: readonly string[], call: Call): Promise<Target[]> {
  if (names.length === 0) return call.tests([], "python", MANIFESTS);
  const reader = await importsOf("python");
  return names.flatMap((name): Target[] => {
    if (/\.py$|\//.test(name) || statsOf(call.path(name))) return call.tests([name], "python", MANIFESTS);
    const prefixes = name.split(".").map((_, count, parts) => parts.slice(0, count + 1).join("."));
    const found = prefixes.map((prefix) => reader?.files(prefix, call.cwd)[0]);
    const path = found.at(-1)?.replace(/\/__init__\.py$/, "") ?? found.findLast(Boolean);
    return path ? [{ path, language: "python" }] : [];
  });
}

export async function djangoTests(args: readonly string[], manage: string, call: Call): Promise<Target[]> {
  const spec = valued(
    "k p|pattern v|verbosity t|top-level-directory settings tag exclude-tag testrunner parallel",
  );
  const { words } = parseArguments(args, spec);
  return words.length > 0 ? dotted(words, call) : [{ path: posix.dirname(manage), language: "python" }];
}

/** They run the project's own sessions. One that is named for a check is no test. */
function sessions(spec: string): Runner {
  return [
    spec,
    (options, call) => {
      const names = options.values("session").flatMap((list) => list.split(","));
      const isTesting =
        names.length === 0 || names.some((name) => /^(py|\d|test|unit|integration|ALL)/.test(name));
      const isRun = ownWords(options).every((verb) => /^(r|run|p|run-parallel)$/.test(verb));
      const files = options.words.slice(ownWords(options).length).filter((word) => /\.py\b|\//.test(word));
      return isTesting && isRun ? call.tests(files, "python", [...MANIFESTS, "noxfile.py"]) : undefined;
    },
  ];
}

export const PYTHON_TESTS: Runners = {
  pytest,
  "py.test": pytest,
  unittest: [
    `h|idle ${valued("k s|start-directory p|pattern t|top-level-directory durations")}`,
    (options, call) => {
      const [verb, ...rest] = options.words;
      if (verb !== undefined && verb !== "discover") return dotted(options.words, call);
      const pattern = options.value("pattern") ?? rest[1];
      const start = options.value("start-directory") ?? rest[0];
      // A start folder says where the tests are kept, and picks none of them.
      if (pattern === undefined) return call.in(start).tests([], "python", MANIFESTS);
      return [{ path: call.in(start).cwd, language: "python", globs: [`**/${pattern}`] }];
    },
  ],
  tox: sessions("h|l|a|listenvs|showconfig|notest|idle e|session= c|conf="),
  nox: sessions("h|l|list|install-only|idle s|e|sessions|session= p|python= f|noxfile="),
};
