import { parse } from "node:path";
import { digestOf } from "@nerviz/basics";
import {
  type Change,
  type CommitEvent,
  type CommitFile,
  type Verdict,
  type WriteEvent,
  warn,
} from "@nerviz/core";
import { Git } from "@nerviz/git";
import { isTestFile, languageOf } from "@nerviz/toolchains";
import { nameOf } from "./failures.js";
import { allJobs } from "./jobs.js";
import { type Outcome, outcomesInCopy, outcomesOf } from "./judge.js";
import type { TestsContext } from "./options.js";
import { byTree, type Plan, planFor } from "./plan.js";
import { inCopy } from "./scratch/copy.js";
import { beforeChanges, Commits } from "./scratch/versions.js";
import { withNewTests } from "./weakening/in-tests.js";
import { weakeningIn } from "./weakening/judge.js";
import { LastRed } from "./weakening/last-red.js";
import { editsOf } from "./weakening/read.js";
import { inOneGo, listed, NO_TESTS_FIX, redCommit, refusal, remarksOn, weakened } from "./wording.js";

type Answer = Verdict<"block" | "warn">[];

export async function judgeStop(changes: readonly Change[], context: TestsContext): Promise<Answer> {
  const verdicts: Answer = [];
  for (const [root, own] of byTree(changes)) {
    const red = new LastRed(root, context);
    const plan = await planFor(root, own, "stop", context, red.places);
    const outcomes = plan ? await outcomesOf(plan, beforeChanges(own), context) : [];
    if (outcomes.some(({ status }) => status === "timeout")) context.keepChanges();
    verdicts.push(...remarksOn(outcomes, context), ...ifUntestable(plan, context));
    const failed = outcomes.find(({ fresh }) => fresh.length > 0);
    if (!failed) verdicts.push(...(await ifWeakened(own, plan, outcomes, red, context)));
    else if (plan?.changed.every(isTestFile) && (await isByNewTests(failed, own)))
      verdicts.push(testFirst(failed, context));
    else {
      red.remember(failed);
      verdicts.push(refusal("Tests fail after your changes.", failed, context.root));
    }
  }
  return verdicts;
}

export async function judgeEdit(write: WriteEvent, context: TestsContext): Promise<Answer> {
  const plan = await planFor(write.root, [write], "edit", context);
  const changes = (await context.changes()).filter(({ root }) => root === write.root);
  const outcomes = plan ? await outcomesOf(plan, beforeChanges(changes), context) : [];
  const failed = outcomes.find(({ fresh }) => fresh.length > 0);
  return [
    ...(failed ? [refusal("Tests fail after this edit.", failed, context.root)] : []),
    ...remarksOn(outcomes, context),
  ];
}

export async function judgeCommit(commit: CommitEvent, context: TestsContext): Promise<Answer> {
  if (context.options.commands?.every(({ on }) => !on.includes("commit"))) return [];
  const verdicts: Answer = [];
  for (const [root, files] of byTree(await commit.files())) {
    const pending = await planFor(root, files.filter(isPending), "commit", context);
    if (pending?.jobs.length) return [inOneGo(pending.changed)];
    const red = new LastRed(root, context);
    const plan = await planFor(root, files, "commit", context, red.places);
    const { outcomes, leftOut } = plan?.jobs.length
      ? await testCommit(plan, files, context)
      : { outcomes: [], leftOut: [] };
    const failed = outcomes.find(({ fresh }) => fresh.length > 0);
    verdicts.push(...remarksOn(outcomes, context));
    if (failed) {
      red.remember(failed);
      verdicts.push(refusal(redCommit(leftOut), failed, context.root));
    } else if (!(await new Git(context.run, root).commit("MERGE_HEAD"))) {
      verdicts.push(...(await ifWeakened(files, plan, outcomes, red, context)));
    }
  }
  return verdicts;
}

/** `leftOut` are the files that the commit would not hold as they are on disk. */
async function testCommit(
  plan: Plan,
  files: readonly CommitFile[],
  context: TestsContext,
): Promise<{ outcomes: Outcome[]; leftOut: string[] }> {
  const commits = await Commits.of(plan.root, context);
  const next = await commits.next(files);
  const outcomes =
    next &&
    (await inCopy(plan, next, context, (copy) =>
      outcomesInCopy(copy(plan.changed), plan, commits.last, context),
    ));
  // Failures that the last commit has too may be those of any copy, so the disk is asked as well.
  const isSure =
    outcomes?.some(({ fresh }) => fresh.length > 0) ||
    outcomes?.every(({ status }) => status === "passed" || status === "timeout");
  return next && outcomes && isSure
    ? { outcomes, leftOut: [...next.files.keys()] }
    : { outcomes: await outcomesOf(plan, commits.last, context), leftOut: [] };
}

/** A new file that is no code is most often a log. */
function isPending({ source, kind, path }: CommitFile): boolean {
  return source === "command" && (kind !== "added" || languageOf(path) !== undefined);
}

/** A new test that imports what is yet to be written makes its whole file fail. */
async function isByNewTests({ broken }: Outcome, changes: readonly Change[]): Promise<boolean> {
  const words = (text: string): string => `/${text.replace(/[.\\]/g, "/")}/`;
  const grown = broken.length > 0 ? withNewTests(await editsOf(changes)) : [];
  // pytest names a file as a module, with dots and no ending.
  return broken.every(
    ({ name, place }) => name === "" && grown.some((path) => words(place).includes(words(parse(path).name))),
  );
}

/** A test that is written before its code is meant to fail. */
function testFirst(failed: Outcome, { store, session, root }: TestsContext): Answer[number] {
  return store.once(`test first ${session.turn}`)
    ? refusal(
        "A new test fails.",
        failed,
        root,
        "If it is meant to, ahead of its code, say so and stop again. Otherwise fix it.",
      )
    : warn(`Nerviz: the turn ends with new tests that fail:\n${listed(failed.fresh.map(nameOf))}`);
}

async function ifWeakened(
  files: readonly (Change | CommitFile)[],
  plan: Plan | undefined,
  outcomes: readonly Outcome[],
  red: LastRed,
  context: TestsContext,
): Promise<Answer> {
  if (context.options.commands?.length === 0) return [];
  const { hiding, harmless } = await weakeningIn(await editsOf(files), plan, outcomes, red, context);
  const news = harmless.filter((line) => context.store.once(`weakened ${digestOf(line)}`));
  return [
    ...(hiding.length > 0 ? [weakened(hiding)] : []),
    ...(news.length > 0
      ? [
          warn(
            `Nerviz: the tests check less than before. Restore what you did not ask for:\n${listed(news)}`,
            { rule: "weakened-tests" },
          ),
        ]
      : []),
  ];
}

/** Warns if the project has no tests to run. */
function ifUntestable(plan: Plan | undefined, { options, store }: TestsContext): Answer {
  if (!plan || options.commands || plan.jobs.length > 0 || !plan.changed.some(languageOf)) return [];
  if (allJobs(plan.root, [...plan.snapshot.keys()], undefined).length > 0 || !store.once("no tests"))
    return [];
  return [warn(`Nerviz: code has changed, but mode \`tests\` found no tests to run. ${NO_TESTS_FIX}`)];
}
