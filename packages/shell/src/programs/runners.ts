import { among } from "@nerviz/basics";
import type { Behaviour, Behaviours, Call } from "../call.js";
import { type OptionSpec, type Options, parseOptions } from "../options.js";
import { isKnown, literal, UNKNOWN } from "../text.js";
import { type Package, packageAround, packagesNamed, runScript } from "./package-scripts.js";
import { wrap } from "./wrappers.js";

const NPX =
  "+ p|package= c|call= w|workspace|filter= ws|workspaces|every prefix= registry= cache= loglevel= userconfig=";
const PNPM =
  "+ C|dir|chdir= F|filter= r|recursive|every w|workspace-root|elsewhere c|shell-mode package= reporter=";
const YARN = "+ cwd|chdir= p|package= F|filter=";
const UV = `+ directory|chdir= project= p|python= w|with= with-editable= with-requirements= from= extra= no-extra= group= no-group= only-group=
  package= env-file= index= default-index= i|index-url= extra-index-url= f|find-links= cache-dir= config-file= color=
  exclude-newer= index-strategy= resolution= prerelease= link-mode= python-preference= P|upgrade-package= m|module s|script`;

/** What bun, yarn and pnpm do themselves. Any other name is a script of the package, or else a program. */
const OWN_COMMANDS =
  `add audit bin cache ci config create dedupe deploy doctor env fetch help i import info init install licenses link
  list login logout ls npm outdated pack patch plugin pm prune publish rebuild remove rm root set setup store un uninstall unlink up
  update upgrade version view why workspaces`.replace(/\s+/g, " ");
/** Known for programs also where there is no package.json to ask. */
const BINARIES = "node tsx ts-node tsc vitest jest mocha playwright prettier eslint biome rimraf";

/** Package managers, which start a command from a package or in its environment. */
export const RUNNERS: Behaviours = {
  npx: [NPX, wrap],
  npm: manager(NPX, "exec x", (word) => among("test t start stop restart", word)),
  pnpm: manager(PNPM, "exec dlx", (word) => !among(OWN_COMMANDS, word)),
  yarn: manager(YARN, "exec dlx", (word) => !among(OWN_COMMANDS, word)),
  bun: manager(YARN, "x", (word) => !among(`${OWN_COMMANDS} build test`, word) && !/[./]/.test(word)),
  turbo: [
    "F|filter= concurrency= output-logs= log-order= cache-dir= ui= dry|dry-run?",
    (options, call) => {
      const filters = options.has("filter") ? options.values("filter") : ["*"];
      const packages = options.has("dry-run") ? [] : packagesNamed(filters, call.files, call);
      for (const task of options.words.slice(0, options.separator)) runScript(task, [], packages, call);
    },
  ],
  uv: [UV, uv],
  uvx: [UV, wrap],
  poetry: runner("+ C|directory|chdir= P|project=", "run"),
  pipenv: runner("+ python=", "run"),
  pipx: runner("+ spec= python=", "run"),
  pdm: runner("+ p|project= venv=", "run"),
  hatch: runner("+ e|env=", "run"),
  rye: runner("+", "run"),
  conda: runner("+ n|name= p|prefix= cwd|chdir=", "run"),
  bundle: runner("+", "exec"),
};

/** Its options may come before the verb that starts a command, or after it. */
function runner(spec: OptionSpec, verbs: string): Behaviour {
  return [
    spec,
    (options, call) =>
      among(verbs, options.words[0] ?? "") ? wrap(withoutVerb(options, call, spec), call) : UNKNOWN,
  ];
}

function withoutVerb({ operands: [verb, ...rest] }: Options, { args }: Call, spec: OptionSpec): Options {
  return parseOptions([...args.slice(0, verb && args.indexOf(verb)), ...rest], spec);
}

/** A runner that also has scripts. `isShortcut` tells the words that need no `run` before them. */
function manager(spec: OptionSpec, verbs: string, isShortcut: (word: string) => boolean): Behaviour {
  const [, runCommand] = runner(spec, verbs);
  const run = (given: Options, call: Call): ReturnType<Behaviour[1]> => {
    const [verb = "", workspace] = given.operands.map(({ text }) => text);
    if (among(verbs, verb)) return runCommand(given, call);
    if (call.name === "yarn" && verb === "workspace" && workspace) {
      const args = [literal(`--filter=${workspace}`), ...given.operands.slice(2)];
      return run(parseOptions(args, spec), { ...call, args });
    }
    const hasRun = among("run run-script", verb);
    if (!hasRun && (verb === "" || !isShortcut(verb))) return UNKNOWN;
    // npm takes its own options after the script's name too.
    const isNpm = call.name === "npm";
    const options = isNpm
      ? parseOptions(call.args, spec.slice(1))
      : hasRun
        ? withoutVerb(given, call, spec)
        : given;
    const [name, ...args] = options.operands
      .slice(isNpm && hasRun ? 1 : 0)
      .filter(({ text }) => text !== "--");
    if (!name || !isKnown(name.text)) return UNKNOWN;

    const own = call.findings.programs.at(-1) ?? {};
    const script = name.text === "t" ? "test" : name.text;
    const packages = packagesOf(options, call);
    const isScript = runScript(script, args, packages, call);
    if (!isScript && !isNpm && (packages.length > 0 || among(BINARIES, name.text))) {
      Object.assign(own, among(BINARIES, name.text) ? {} : { script });
      return wrap(options, call);
    }
    Object.assign(own, { script });
    return UNKNOWN;
  };
  return [spec, run];
}

function packagesOf(options: Options, call: Call): Package[] {
  const files = call.files.in(options.value("chdir", "prefix"));
  if (options.has("filter")) return packagesNamed(options.values("filter"), files, call);
  return options.has("every") ? packagesNamed(["*"], files, call) : [packageAround(files, call) ?? []].flat();
}

function uv(options: Options, call: Call): string {
  const [verb, ...rest] = options.operands;
  const isTool = verb?.text === "tool" && rest[0]?.text === "run";
  if (!verb || (verb.text !== "run" && !isTool)) return UNKNOWN;
  const run = parseOptions(
    [...call.args.slice(0, call.args.indexOf(verb)), ...rest.slice(isTool ? 1 : 0)],
    UV,
  );
  const isScript = run.has("script") || /^-$|\.pyw?$/.test(run.words[0] ?? "");
  const python = run.has("module") ? ["python", "-m"] : isScript ? ["python"] : [];
  run.operands.unshift(...python.map(literal));
  return wrap(run, call);
}
