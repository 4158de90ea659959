import { isAbsolute } from "node:path";
import { digestOf, groupBy, once, uniqueBy } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import type { Location } from "@nerviz/core";
import {
  block,
  type Change,
  type CommitEvent,
  type Finding,
  matchesGlobs,
  type Program,
  type ShellEvent,
  type Verdict,
} from "@nerviz/core";
import { Git } from "@nerviz/git";
import { committedOnBranch, type Touched, uncommitted, unpushed } from "./branch.js";
import { capturesOf, filled } from "./captures.js";
import type { Moment, RequireContext, Together } from "./options.js";

type Answer = Promise<Verdict<"block">[]>;

interface Unmet {
  readonly causes: readonly string[];
  readonly wanted: readonly string[];
}

/** One for each companion that is missing among the `present` paths. */
export function unmet(rule: Together, touched: readonly Touched[], present: readonly string[]): Unmet[] {
  const needs = touched.flatMap(({ path, kind }) => {
    const captures = rule.added && kind !== "added" ? undefined : capturesOf(path, rule.when);
    return captures ? { path, wanted: filled(rule.also, captures) } : [];
  });
  return [...groupBy(needs, ({ wanted }) => wanted.join()).values()]
    .map((group) => ({ causes: group.map(({ path }) => path), wanted: group[0]?.wanted ?? [] }))
    .filter(({ wanted }) => !present.some((path) => matchesGlobs(path, wanted)));
}

export async function atStop(changes: readonly Change[], context: RequireContext): Answer {
  const verdicts = [...groupBy(changes, ({ root }) => root)].map(([root, own]) => {
    const git = new Git(context.run, root);
    return judge(
      rulesAt("stop", context),
      own,
      async () => [...(await uncommitted(git)), ...(await committedOnBranch(git))],
      context,
    );
  });
  return (await Promise.all(verdicts)).flat();
}

/** A review holds every rule, and has the whole branch before it. */
export async function atCommit({ scope, files }: CommitEvent, context: RequireContext): Answer {
  const all = await files();
  if (scope === "range" || scope === "commit")
    return judge(context.options.together, all, async () => [], context);
  return judge(
    rulesAt("commit", context),
    all,
    () => committedOnBranch(new Git(context.run, all[0]?.root ?? context.root)),
    context,
  );
}

export async function atPush(
  pushes: readonly Program[],
  { programs, cwd }: ShellEvent,
  context: RequireContext,
): Answer {
  const placeOf = (push: Program): Location => context.locate(push.git?.cwd ?? cwd);
  const push = pushes.findLast((each) => !isAbsolute(placeOf(each).path));
  if (!push) return [];
  const git = new Git(context.run, placeOf(push).root);
  const commitsFirst = programs.slice(0, programs.indexOf(push)).some(({ commits }) => commits);
  const committed = await committedOnBranch(git);
  const touched = [
    ...(committed.length > 0 ? committed : await unpushed(git)),
    ...(commitsFirst ? await uncommitted(git) : []),
  ];
  return judge(rulesAt("push", context), touched, async () => [], context);
}

function isDeleted({ kind }: Touched): boolean {
  return kind === "deleted";
}

function rulesAt(moment: Moment, { options }: RequireContext): Together[] {
  return options.together.filter(({ on }) => on.includes(moment));
}

/** `earlier` runs git, so it is asked only for a companion that is missing so far. */
async function judge(
  rules: readonly Together[],
  touched: readonly Touched[],
  earlier: () => Promise<Touched[]>,
  context: RequireContext,
): Answer {
  const elsewhere = once(earlier);
  const verdicts: Verdict<"block">[] = [];
  for (const rule of rules) {
    const missing = (more: readonly Touched[]): Unmet[] => {
      const all = [...touched, ...more];
      // Deleting a changeset is no companion to new work, but deleting a file's test is one to deleting the file.
      const [gone, there] = [touched.filter(isDeleted), touched.filter((each) => !isDeleted(each))];
      const pathsOf = (files: readonly Touched[]): string[] => files.map(({ path }) => path);
      const lacking = [
        ...unmet(rule, there, pathsOf(all.filter((each) => !isDeleted(each)))),
        ...unmet(rule, gone, pathsOf(all)),
      ];
      return uniqueBy(lacking.reverse(), ({ wanted }) => wanted.join()).reverse();
    };
    const findings = (missing([]).length > 0 ? missing(await elsewhere()) : [])
      .map((each) => findingOf(rule, each))
      .filter((finding) => !context.wasAllowed(finding));
    const lines = findings.map(({ message }) => message);
    const way = rule.reason ?? "Change that too, or tell the user why it can stay.";
    if (findings.length > 0) verdicts.push(block([...lines, way].join("\n"), { rule: rule.id, findings }));
  }
  return verdicts;
}

function findingOf({ id, reason }: Together, { causes, wanted }: Unmet): Finding {
  return {
    rule: id,
    severity: "error",
    path: causes[0],
    message: `${listOf(causes, 3)} changed, but nothing in ${wanted.join(", ")} did.`,
    fix: reason,
    fingerprint: digestOf(`${id} ${causes.toSorted()}`),
  };
}
