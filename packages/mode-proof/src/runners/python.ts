import { isFile, isFolder } from "@nerviz/basics";
import type { Options } from "@nerviz/shell/options";
import { parseArguments } from "@nerviz/shell/options";
import type { Call, Runner, Runners } from "./call.js";
import { importsOf } from "./call.js";
import { valued } from "./options.js";
import { djangoTests } from "./python-tests.js";
import type { Ran, Target } from "./target.js";

/** Modules that are also programs of the tables. */
const RUNNER_MODULES = "pytest unittest coverage tox nox uvicorn gunicorn flask streamlit fastapi".split(" ");
/** Modules that run the script or module after their own options. */
const HOST_MODULES: Readonly<Record<string, string>> = {
  cProfile: "o|outfile= s|sort=",
  profile: "o|outfile= s|sort=",
  pdb: "c|command=",
  trace: "f|file= C|coverdir= ignore-module= ignore-dir=",
};

// What follows -c or -m belongs to the code, so `python -m app --help` is a run.
const python: Runner = [
  "+ c= m= W= X= check-hash-based-pycs= h|V|help|help-env|help-xoptions|help-all|version|about",
  (options, call) => {
    const first = options.given.find(({ name }) => ["c", "m", "about"].includes(name));
    if (!first) return runScript(options.words, call);
    if (!first.value) return undefined;
    const { text } = first.value;
    const rest = call.args.slice(call.args.findIndex((word) => word.endsWith(text)) + 1);
    return first.name === "c" ? call.inline(text, "python") : runModule(text, rest, call);
  },
];

async function runScript([script = "-", ...args]: readonly string[], call: Call): Promise<Ran> {
  if (script === "-") return call.inline(undefined, "python");
  const path = call.path(script);
  const tests =
    path.endsWith("/manage.py") && args[0] === "test" ? await djangoTests(args.slice(1), path, call) : [];
  return [...call.script(isFolder(path) ? `${path}/__main__.py` : path, "python"), ...tests];
}

/** A module that is not the project's own is a tool, such as `black` or `py_compile`. */
async function runModule(name: string, args: readonly string[], call: Call): Promise<Ran> {
  if (RUNNER_MODULES.includes(name)) return call.start([name, ...args]);
  if (Object.hasOwn(HOST_MODULES, name)) return runHosted(args, HOST_MODULES[name] ?? "", call);
  if (name === "doctest")
    return parseArguments(args, "o|option=").words.flatMap((word) => call.script(word, "python"));
  const main = await modulesNamed(`${name}.__main__`, call);
  const targets = main.length > 0 ? main : await modulesNamed(name, call);
  return targets.length > 0 ? targets : undefined;
}

function runHosted(args: readonly string[], spec: string, call: Call): Ran | Promise<Ran> {
  const options = parseArguments(args, `+ m|module h|help ${spec}`);
  const [first, ...rest] = options.words;
  if (first === undefined || options.has("help")) return undefined;
  return options.has("module") ? runModule(first, rest, call) : runScript(options.words, call);
}

async function modulesNamed(name: string, { cwd }: Call): Promise<Target[]> {
  return ((await importsOf("python"))?.files(name, cwd) ?? []).map((path) => ({ path, language: "python" }));
}

/** `app.main:app`. No value of a server's many options has that shape. */
function serve(options: Options, call: Call): Ran | Promise<Ran> {
  const app = options.words.find((word) => /^[a-z_][\w.]*:[a-z_]/i.test(word));
  return app ? modulesNamed(app.replace(/:.*/s, ""), call.in(options.value("app-dir"))) : undefined;
}

const COVERAGE = valued("concurrency context data-file debug include omit rcfile source");

export const PYTHON: Runners = {
  python,
  pypy: python,
  py: python,
  ipython: python,
  coverage: [
    "+",
    ({ words: [verb, ...args] }, call) => (verb === "run" ? runHosted(args, COVERAGE, call) : undefined),
  ],
  uvicorn: ["app-dir=", serve],
  gunicorn: ["h|check-config|print-config|idle chdir|app-dir=", serve],
  streamlit: [
    "",
    ({ words: [verb, script] }, call) => (verb === "run" ? call.script(script, "python") : undefined),
  ],
  fastapi: [
    valued("host port app root-path workers"),
    ({ words: [verb, script = "main.py"] }, call) =>
      verb === "dev" || verb === "run" ? call.script(script, "python") : undefined,
  ],
  flask: [
    valued("A|app e|env-file"),
    (options, call) => {
      if (options.words[0] !== "run") return undefined;
      const app = (options.value("app") ?? "app").replace(/:.*/s, "");
      return isFile(call.path(app)) ? call.script(app, "python") : modulesNamed(app, call);
    },
  ],
};
