// A script of package.json is judged by what it starts: `npm test` may be a linter, and `npm run check` a test.
import { posix } from "node:path";
import { foldersUpFrom, isFile, parseFields } from "@nerviz/basics";
import { matchesGlobs } from "@nerviz/core";
import type { Options } from "@nerviz/shell/options";
import { parseArguments } from "@nerviz/shell/options";
import { foldersWith, sourceOf } from "../disk.js";
import { type Call, quoted, type Runners } from "./call.js";
import { filtered } from "./javascript-tests.js";
import { valued } from "./options.js";
import { type Ran, together } from "./target.js";

interface Package {
  readonly name?: unknown;
  readonly main?: unknown;
  readonly scripts?: Readonly<Record<string, unknown>>;
  /** Deno's name for them. */
  readonly tasks?: Package["scripts"];
  readonly workspaces?: unknown;
}

export function packageIn(folder: string, file = "package.json"): Package {
  return parseFields(sourceOf(`${folder}/${file}`)) ?? {};
}

function scriptOf(name: string, folder: string): string | undefined {
  const script = packageIn(folder).scripts?.[name] ?? packageIn(folder, "deno.json").tasks?.[name];
  return typeof script === "string" ? script : undefined;
}

/** In the folder of the package. */
export async function runPackageScript(
  name: string,
  args: readonly string[],
  { cwd, line }: Call,
): Promise<Ran> {
  const script = scriptOf(name, cwd);
  if (script === undefined) return undefined;
  const ran = await line.follow(`${script} ${quoted(args)}`, cwd);
  // A test script that starts a program of the project has made that its test runner.
  const isOwnRunner = name === "test" && args.length === 0 && ran?.some(({ path }) => isFile(path));
  return isOwnRunner ? together([ran, [{ path: cwd, language: "javascript" }]]) : ran;
}

/** The packages that the options pick, by name, folder or glob. Else the one that the call stands in. */
function packagesPicked(options: Options, call: Call, filters = options.values("filter")): Call[] {
  const own = call.moduleFolder(["package.json"]);
  if (filters.length === 0 && !options.has("recursive", "workspace-root")) return [call.in(own)];
  const root =
    foldersUpFrom(own).find(
      (folder) => packageIn(folder).workspaces || isFile(`${folder}/pnpm-workspace.yaml`),
    ) ?? own;
  if (filters.length === 0 && !options.has("recursive")) return [call.in(root)];
  const globs = filters.map((filter) => filter.replace(/^\.\.\.\^?|\^?\.\.\.$|^\{|\}$/g, ""));
  const isPicked = (folder: string): boolean => {
    const { name = "" } = packageIn(folder);
    const spellings = [String(name), posix.basename(String(name)), posix.relative(root, folder)].filter(
      Boolean,
    );
    const matches = (glob: string): boolean => spellings.some((spelling) => matchesGlobs(spelling, [glob]));
    const wanted = globs.filter((glob) => !glob.startsWith("!"));
    return (
      (wanted.length === 0 || wanted.some(matches)) &&
      !globs.some((glob) => glob.startsWith("!") && matches(glob.slice(1)))
    );
  };
  return foldersWith("package.json", root).flatMap((folder) =>
    folder !== root && isPicked(folder) ? call.in(folder) : [],
  );
}

async function inEach(calls: readonly Call[], run: (call: Call) => Ran | Promise<Ran>): Promise<Ran> {
  return together(await Promise.all(calls.map(run)));
}

/** For pnpm, yarn and bun, where `run` may be left out and a name may be a script or a program. */
function runByName(words: readonly string[], call: Call): Ran | Promise<Ran> {
  const [name = "", ...args] = words;
  const script = name === "t" ? "test" : name;
  if (scriptOf(script, call.cwd) !== undefined)
    return runPackageScript(script, args.slice(args[0] === "--" ? 1 : 0), call);
  return call.start(name === "exec" ? args : words);
}

/** Their own options may also follow `run`. */
function afterRun({ words }: Options, { args }: Call, spec: string): Options {
  const isRun = words[0] === "run" || words[0] === "run-script";
  return parseArguments(isRun ? args.toSpliced(args.length - words.length, 1) : args, spec);
}

const PNPM = `+ h|v|idle r|recursive w|workspace-root ${valued("C|dir F|filter reporter loglevel workspace-concurrency")}`;
const YARN = "+ h|v|idle cwd|dir=";
const BUN = `+ h|v|revision|idle ${valued("cwd|dir F|filter r|preload e|p|print|eval c|config d|define l|loader env-file port")}`;
const NPM_VERBS: Readonly<Record<string, string>> = { t: "test", tst: "test", test: "test", start: "start" };

/** Task runners start a script in each package of the workspace. */
function runTasks(options: Options, call: Call): Promise<Ran> {
  const names = [...options.words.slice(0, options.separator), ...options.values("target")];
  const filters = options.values("filter");
  const packages = packagesPicked(parseArguments(["--recursive"], ""), call, filters);
  return inEach(packages, async (each) =>
    together(await Promise.all(names.map((name) => runPackageScript(name, [], each)))),
  );
}

export const PACKAGE_SCRIPTS: Runners = {
  npm: [
    `h|v|idle ws|workspaces|recursive ${valued("C|prefix w|workspace|filter loglevel script-shell")}`,
    (options, call) => {
      const [verb = "", ...rest] = options.words;
      const name = /^(run|run-script|rum|urn)$/.test(verb) ? rest.shift() : NPM_VERBS[verb];
      // `-ws` is one option, and not `-w s`.
      const picking = call.args.includes("-ws") ? parseArguments(["--recursive"], "") : options;
      const packages = packagesPicked(picking, call.in(options.value("prefix")));
      return typeof name === "string"
        ? inEach(packages, (each) => runPackageScript(name, rest, each))
        : undefined;
    },
  ],
  pnpm: [
    PNPM,
    (given, call) => {
      const options = afterRun(given, call, PNPM);
      return inEach(packagesPicked(options, call.in(options.value("dir"))), (each) =>
        runByName(options.words, each),
      );
    },
  ],
  yarn: [
    YARN,
    (given, start) => {
      const options = afterRun(given, start, YARN);
      const call = start.in(options.value("dir"));
      const [verb, name = "", ...rest] = options.words;
      if (verb === "workspace")
        return inEach(packagesPicked(options, call, [name]), (each) => each.start(["yarn", ...rest]));
      if (verb !== "workspaces")
        return runByName(options.words, call.in(call.moduleFolder(["package.json"])));
      const each = parseArguments(
        ["--recursive", ...rest],
        `+ ${valued("j|jobs include|filter exclude from")}`,
      );
      return inEach(packagesPicked(each, call), (picked) => picked.start(["yarn", ...each.words]));
    },
  ],
  bun: [
    BUN,
    (given, start) => {
      const options = afterRun(given, start, BUN);
      const call = start.in(options.value("dir"));
      const [first = "", ...rest] = options.words;
      if (options.has("eval")) return call.inline(options.value("eval"), "javascript");
      if (given.words[0] === "test") {
        const tests = parseArguments(
          rest,
          `h|help ${valued("t|test-name-pattern timeout preload rerun-each reporter reporter-outfile")}`,
        );
        return tests.has("help") ? undefined : filtered(tests.words, call);
      }
      if (/\.[cm]?[jt]sx?$/.test(first)) return call.script(first, "javascript");
      // `bun build` is the bundler, whatever scripts there are.
      if (given.words[0] === "build") return undefined;
      return inEach(packagesPicked(options, call), (each) => runByName(options.words, each));
    },
  ],
  turbo: [`h|dry|dry-run|graph|idle ${valued("F|filter concurrency output-logs")}`, runTasks],
  lerna: [`h|v|idle ${valued("scope|filter concurrency")}`, runTasks],
};
