import { delimiter, join, posix } from "node:path";
import { foldersUpFrom, groupBy, isWithin } from "@nerviz/basics";
import { batchesOf } from "../../batches.js";
import type { Disk } from "../../disk.js";
import { languageOf } from "../../languages.js";
import type { Module, Suite, TestTarget } from "../../types.js";
import { binOf, isMemberOf, manifestOf, type PackageManager, packageManagerOf } from "./packages.js";
import { environmentFor, reporterOf } from "./runners.js";

const PLACEHOLDER = "no test specified";
/** A root script that only runs those of the members. */
const FANS_OUT =
  /\b(turbo|lerna|nx|wireit)\b|\s(--workspaces|-ws|--recursive|--filter)\b|\bpnpm\s+-r\b|\bworkspaces\s+(run|foreach)\b/;
const WATCHES =
  /\s--(watch(All)?(=true)?|watch-path=\S+|ui)(?=\s|$)|(?<=\b(vitest|mocha|ava)\b[^&|;]*)\s-w(?=\s|$)|(?<=\bvitest)\s+(watch|dev)(?=\s|$)/g;
/** A runner and its flags, with nothing that needs a shell. */
const PLAIN_RUNNER =
  /^(?:(vitest)(?: +run)?|(jest))((?: +--[\w.-]+(?:=[\w./-]+)?| +(?:-c|--config) +[\w./-]+)*) *$/;
/** Any other step may prepare the tests, or make sure that they are safe to run. */
const ONLY_CHECKS =
  /^((npm|pnpm|yarn|bun) (run )?|npx )?(eslint|biome|oxlint|prettier|xo|standard|tsc|lint|format|typecheck|(test|check):(types|lint))(:\w+)?( [^;|]*)?$/;
/** What a test depends on without importing it. */
const UNIMPORTED = /(^|\/)(\.|__mocks__\/)|(config|setup|teardown)[^/]*$/i;

/** The names by which `bun test` finds its files. */
const BUN_TEST_FILE = /[._](test|spec)\.([cm]?[jt]s|[jt]sx)$/;
const OTHER_RUNNER = /["'](@playwright\/test|vitest)["']/;

const RELATED = {
  vitest: ["related", "--run", "--passWithNoTests"],
  jest: ["--passWithNoTests", "--findRelatedTests"],
} as const;

export function suitesFor(targets: readonly TestTarget[], disk: Disk, allFiles: readonly string[]): Suite[] {
  const byRunner = groupBy(targets, ({ module }) => testedFrom(module.folder, disk));
  return [...byRunner].flatMap(([folder, own]): Suite[] => {
    if (folder === undefined) return bunSuitesFor(own, disk, allFiles);
    const script = scriptIn(folder, disk) ?? "";
    // It would only repeat the suites of the members.
    const isCovered = fansOut(script) && targets.length > own.length && own.every(({ files }) => !files);
    if (isCovered && isMemberOf(folder, folder, disk)) return [];
    const once = script.replace(WATCHES, "");
    const manager = packageManagerOf(folder, disk);
    const whole: Suite = {
      name: `${manager} ${manager === "bun" ? "run test" : "test"}`,
      modules: own.map(({ module }) => module),
      cwd: disk.absolute(folder),
      // A script's flag cannot be taken back from outside.
      ...(once === script ? throughManager(script, manager) : throughShell(once, folder, disk)),
    };
    const picked = related(once, folder, own, disk);
    if (picked) return [{ ...whole, ...picked, reporter: reporterOf(once), fallback: whole }];
    const name = lastStepOf(once);
    return [name ? { ...whole, lastStep: { ...whole, name, ...throughShell(name, folder, disk) } } : whole];
  });
}

/** Only a known runner, after linters and type checks. */
function lastStepOf(script: string): string | undefined {
  const steps = script.split("&&").map((step) => step.trim());
  const last = steps.pop() ?? "";
  const standsAlone = steps.length > 0 && steps.every((step) => ONLY_CHECKS.test(step));
  return standsAlone && reporterOf(last) ? last : undefined;
}

type Launch = Pick<Suite, "argv" | "env" | "reporter">;

function throughManager(script: string, manager: PackageManager): Launch {
  const reporter = reporterOf(script);
  const argsFor = reporter?.argsFor;
  return {
    argv: [manager, "run", "test"],
    env: environmentFor(script),
    reporter:
      argsFor && manager === "npm" ? { ...reporter, argsFor: (file) => ["--", ...argsFor(file)] } : reporter,
  };
}

/** As every manager runs a script: in a shell, with the installed programs first on the PATH. */
function throughShell(script: string, folder: string, disk: Disk): Launch {
  const bins = foldersUpFrom(disk.absolute(folder)).map((each) => join(each, "node_modules/.bin"));
  const env = { ...environmentFor(script), PATH: [...bins, process.env.PATH].join(delimiter) };
  if (disk.nearest(folder, ".pnp.cjs")) return { argv: ["yarn", "exec", script], env };
  if (process.platform === "win32") return { argv: ["cmd", "/d", "/s", "/c", script], env };
  return { argv: ["sh", "-c", `${script} "$@"`, "sh"], env, reporter: reporterOf(script) };
}

/** Bun's own runner needs no script. It runs all that is below its folder, and fails where it finds no test. */
function bunSuitesFor(targets: readonly TestTarget[], disk: Disk, allFiles: readonly string[]): Suite[] {
  const ofBun = targets
    .map(({ module }) => module)
    .filter(({ folder }) => packageManagerOf(folder, disk) === "bun");
  if (ofBun.length === 0) return [];
  // A package with a script has a runner of its own, and files written for another may fail under Bun's.
  const isBuns = (file: string): boolean =>
    !foldersUpFrom(posix.dirname(file)).some(
      (folder) => scriptIn(folder, disk) && !fansOut(scriptIn(folder, disk) ?? ""),
    ) && !OTHER_RUNNER.test(disk.text(".", file));
  const tests = allFiles.filter((file) => BUN_TEST_FILE.test(file));
  const runnable = ofBun.filter(({ folder }) => {
    const below = tests.filter((file) => isWithin(folder, file));
    return below.length > 0 && below.every(isBuns);
  });
  const covering = ({ folder }: Module): string =>
    foldersUpFrom(folder).findLast((each) => runnable.some((module) => module.folder === each)) ?? folder;
  return [...groupBy(runnable, covering)].map(([folder, modules]) => ({
    name: "bun test",
    modules,
    argv: ["bun", "test", "--no-install"],
    cwd: disk.absolute(folder),
    env: environmentFor("bun test"),
    reporter: reporterOf("bun test"),
  }));
}

function fansOut(script: string): boolean {
  return script.split("&&").every((part) => FANS_OUT.test(part));
}

function scriptIn(folder: string, disk: Disk): string | undefined {
  const script = manifestOf(folder, disk).scripts?.test;
  return typeof script === "string" && script.trim() && !script.includes(PLACEHOLDER) ? script : undefined;
}

/** A package with no script of its own is tested by a runner above it. */
function testedFrom(folder: string, disk: Disk): string | undefined {
  const nearest = foldersUpFrom(folder).find((each) => scriptIn(each, disk));
  return nearest === undefined || (nearest !== folder && fansOut(scriptIn(nearest, disk) ?? ""))
    ? undefined
    : nearest;
}

function related(
  script: string,
  folder: string,
  targets: readonly TestTarget[],
  disk: Disk,
): Pick<Suite, "name" | "argv"> | undefined {
  const [, vitest, jest, flags = ""] = PLAIN_RUNNER.exec(script) ?? [];
  const name = (vitest ?? jest) as keyof typeof RELATED | undefined;
  const files = targets.flatMap((target) => target.files ?? []);
  const isTraceable = (file: string): boolean =>
    languageOf(file) === "javascript" && !UNIMPORTED.test(file) && disk.has(".", file);
  const canPick =
    targets.every((target) => target.files) && files.every(isTraceable) && batchesOf(files).length === 1;
  if (!name || !canPick || manifestOf(folder, disk).scripts?.pretest) return undefined;
  // A part of the tests cannot reach a coverage threshold that is set for all of them.
  const kept = flags.split(" ").filter((word) => word && !/^--(run$|coverage)/.test(word));
  const noCoverage = name === "jest" ? "--coverage=false" : "--coverage.enabled=false";
  const [first, ...rest] = RELATED[name];
  // A relative path would start at Vite's `root`.
  const paths = files.map((file) => disk.absolute(file));
  return { name, argv: [...binOf(name, folder, disk), first, ...kept, noCoverage, ...rest, ...paths] };
}
