import { listOf } from "@nerviz/basics/wording";
import {
  block,
  type Change,
  type CommitEvent,
  type CommitFile,
  type Verdict,
  type WriteEvent,
  warn,
} from "@nerviz/core";
import { languageOf } from "@nerviz/toolchains";
import { allJobs } from "./jobs.js";
import { type Outcome, outcomesOf, type Plan, plansFor } from "./judge.js";
import type { TestsContext } from "./options.js";
import { describe, NO_TESTS_FIX, refusal } from "./wording.js";

type Answer = Verdict<"block" | "warn">[];

const FIX =
  "Fix the cause, and do not weaken or skip a test. If it failed before your change, tell the user.";

export async function judgeStop(changes: readonly Change[], context: TestsContext): Promise<Answer> {
  const plans = await plansFor(changes, "stop", context);
  const outcomes = await outcomesOf(plans, "stop", context);
  if (outcomes.some(({ status }) => status === "timeout")) context.keepChanges();
  return [
    ...verdictsOn(outcomes, "Tests fail after your changes.", context),
    ...ifUntestable(plans, context),
  ];
}

export async function judgeEdit(write: WriteEvent, context: TestsContext): Promise<Answer> {
  const outcomes = await outcomesOf(await plansFor([write], "edit", context), "edit", context);
  return verdictsOn(outcomes, "Tests fail after this edit.", context);
}

export async function judgeCommit(commit: CommitEvent, context: TestsContext): Promise<Answer> {
  if (context.options.commands?.every(({ on }) => !on.includes("commit"))) return [];
  const files = await commit.files();
  const testedAmong = async (some: typeof files): Promise<string[]> =>
    (await plansFor(some, "commit", context)).flatMap(({ jobs, changed }) =>
      jobs.length > 0 ? changed : [],
    );

  const pending = await testedAmong(files.filter(isPending));
  if (pending.length > 0) {
    return [
      block(
        `This command changes ${listOf(pending)} and commits in one go, so the tests cannot run in between. (modes.tests)\nMake the change first, then commit with a command of its own.`,
      ),
    ];
  }
  const outcomes = await outcomesOf(await plansFor(files, "commit", context), "commit", context);
  const verdicts = verdictsOn(outcomes, "This commit is refused while its tests fail.", context);
  const partial =
    verdicts.length > 0 ? [] : await testedAmong(files.filter(({ source }) => source === "index"));
  if (partial.length === 0) return verdicts;
  return [
    warn(
      `Nerviz: the tests passed on the files as they are on disk. The commit holds another, staged version of ${listOf(partial)}, which was not tested.`,
    ),
  ];
}

/** A new file that is no code is most often a log. */
function isPending({ source, kind, path }: CommitFile): boolean {
  return source === "command" && (kind !== "added" || languageOf(path) !== undefined);
}

function verdictsOn(outcomes: readonly Outcome[], opening: string, { root }: TestsContext): Answer {
  const failures = outcomes.filter(({ status }) => status === "failed");
  const unfinished = outcomes.filter(({ status }) => status === "timeout" || status === "missing");
  return [
    ...(failures.length > 0 ? [block(refusal(opening, failures, FIX, root))] : []),
    ...unfinished.map((outcome) => warn(`Nerviz: ${describe(outcome, root)}`)),
  ];
}

/** A gate that can never hold must say so. */
function ifUntestable(plans: readonly Plan[], { options, store }: TestsContext): Answer {
  const isUntestable = ({ root, changed, snapshot, jobs }: Plan): boolean =>
    jobs.length === 0 &&
    changed.some(languageOf) &&
    allJobs(root, [...snapshot.keys()], undefined).length === 0;
  if (options.commands || !plans.some(isUntestable) || !store.once("no tests")) return [];
  return [warn(`Nerviz: code has changed, but mode \`tests\` found no tests to run. ${NO_TESTS_FIX}`)];
}
