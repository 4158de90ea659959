// One person's rules, applied to whichever project the client was started in. Nothing is stored in that project.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { digestOf, foldersUpFrom, parseFields, parseVersioned, readText, textOf } from "@nerviz/basics";
import { fileNameFor } from "@nerviz/basics/records";
import { type ModePlan, type Plan, WORK_FOLDER } from "@nerviz/core/engine";
import { claudeCode, LAUNCHER_FILE, startFolderIn } from "@nerviz/hosts";
import { isUnchanged, MANIFEST_VERSION, type Manifest } from "./hook/manifest.js";
import { CACHE_FOLDER, MANIFEST_FILE } from "./hook/protocol.js";
import { vendoredIn } from "./hook/vendored-format.js";
import type { Rules } from "./live.js";
import { holds, looserLimits } from "./loosenings.js";
import { JOURNAL_FILE, sessionFolder } from "./state/folder.js";

/** `root` is the person's own folder. Without `input` it is for a command, which stands in a project. */
export function inProject({ root: own, plan, loadMode }: Rules, input?: string): Rules {
  const start = (input !== undefined && startFolderIn(process.env)) || process.cwd();
  const root =
    foldersUpFrom(start).find((folder) =>
      [".git", LAUNCHER_FILE].some((sign) => existsSync(join(folder, sign))),
    ) ?? start;
  const stateRoot = personalStateOf(root, own);
  const session = textOf(parseFields(input)?.session_id);
  const hasSession = (folder: string): boolean =>
    existsSync(join(sessionFolder(folder, session ?? ""), JOURNAL_FILE));
  // The project's hook has seen each prompt that this one has, unless the client has not loaded it.
  const theirs =
    session && (hasSession(root) || (!hasSession(stateRoot) && start === root))
      ? projectsPlan(root)
      : undefined;
  return {
    root,
    stateRoot,
    loadMode,
    plan: theirs
      ? { ...plan, modes: plan.modes.flatMap((mode) => withoutProjectRules(theirs, mode, plan)) }
      : plan,
  };
}

export function personalStateOf(root: string, own: string): string {
  return join(
    own,
    WORK_FOLDER,
    "projects",
    `${fileNameFor(basename(root)).slice(0, 60)}-${digestOf(root).slice(-8)}`,
  );
}

/** Nothing while it is out of date: then a rule is better judged twice than not at all. */
function projectsPlan(root: string): Plan | undefined {
  const launcher = readText(join(root, LAUNCHER_FILE));
  if (launcher === undefined) return undefined;
  const manifest = parseVersioned<Manifest>(
    readText(join(root, CACHE_FOLDER, MANIFEST_FILE)),
    MANIFEST_VERSION,
  );
  const plan =
    vendoredIn(launcher)?.plan ??
    (manifest && isUnchanged(manifest.inputs, root) ? manifest.build?.plan : undefined);
  return plan?.hosts.includes(claudeCode.id) ? plan : undefined;
}

/** The mode without the rules that the project holds as well. Nothing if that is all of them. */
function withoutProjectRules(theirs: Plan, mode: ModePlan, { classes }: Plan): ModePlan[] {
  const twin = theirs.modes.find(({ name }) => name === mode.name);
  if (!twin || looserLimits(mode, twin).length > 0) return [mode];
  if (!mode.rules)
    return JSON.stringify(mode.options) === JSON.stringify(twin.options) && classes.length === 0
      ? []
      : [mode];
  const own = mode.rules
    .filter((rule) => rule.verdict !== "off" && (rule.ofClasses || !holds(twin, rule)))
    .map(({ id }) => id);
  const rules = mode.rules.map((rule) =>
    own.includes(rule.id) ? rule : ({ ...rule, verdict: "off" } as const),
  );
  return own.length > 0 ? [{ ...mode, rules }] : [];
}
