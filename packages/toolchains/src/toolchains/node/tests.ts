import { groupBy } from "@nerviz/basics";
import { batchesOf } from "../../batches.js";
import { type Disk, upFrom } from "../../disk.js";
import { languageOf } from "../../languages.js";
import type { Suite, TestTarget } from "../../types.js";
import { binOf, isMemberOf, manifestOf, packageManagerOf } from "./packages.js";

/** With it, vitest, Jest and the wrappers around them run once, and write no snapshot. */
const ENV = { CI: "true" };
const PLACEHOLDER = "no test specified";
/** A root script that only runs those of the members. */
const FANS_OUT =
  /\b(turbo|lerna|nx|wireit)\b|\s(--workspaces|-ws|--recursive|--filter)\b|\bpnpm\s+-r\b|\bworkspaces\s+(run|foreach)\b/;
const WATCHES =
  /\s--(watch(All)?(=true)?|watch-path=\S+|ui)(?=\s|$)|(?<=\b(vitest|mocha|ava)\b[^&|;]*)\s-w(?=\s|$)|(?<=\bvitest)\s+(watch|dev)(?=\s|$)/g;
/** A runner and its flags, with nothing that needs a shell. */
const PLAIN_RUNNER =
  /^(?:(vitest)(?: +run)?|(jest))((?: +--[\w.-]+(?:=[\w./-]+)?| +(?:-c|--config) +[\w./-]+)*) *$/;
/** What a test depends on without importing it. */
const UNIMPORTED = /(^|\/)(\.|__mocks__\/)|(config|setup|teardown)[^/]*$/i;

const RELATED = {
  vitest: ["related", "--run", "--passWithNoTests"],
  jest: ["--passWithNoTests", "--findRelatedTests"],
} as const;

export function suitesFor(targets: readonly TestTarget[], disk: Disk): Suite[] {
  const byRunner = groupBy(targets, ({ module }) => testedFrom(module.folder, disk));
  return [...byRunner].flatMap(([folder, own]): Suite[] => {
    if (folder === undefined) return [];
    const script = scriptIn(folder, disk) ?? "";
    // It would only repeat the suites of the members.
    const isCovered = fansOut(script) && targets.length > own.length && own.every(({ files }) => !files);
    if (isCovered && isMemberOf(folder, folder, disk)) return [];
    const common = { modules: own.map(({ module }) => module), cwd: disk.absolute(folder), env: ENV };
    const once = script.replace(WATCHES, "");
    const manager = packageManagerOf(folder, disk);
    const whole = {
      name: `${manager} ${manager === "bun" ? "run test" : "test"}`,
      // A script's flag cannot be taken back from outside, and npm comes with Node.
      argv: once === script ? [manager, "run", "test"] : ["npm", "exec", "--call", once],
    };
    return [{ ...common, ...(related(once, folder, own, disk) ?? whole) }];
  });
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
  const nearest = upFrom(folder).find((each) => scriptIn(each, disk));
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
  const paths = files.map((file) => disk.argument(file, folder));
  return { name, argv: [...binOf(name, folder, disk), first, ...kept, noCoverage, ...rest, ...paths] };
}
