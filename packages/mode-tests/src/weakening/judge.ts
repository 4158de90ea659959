import { Git } from "@nerviz/git";
import { maskSecrets } from "@nerviz/secrets";
import { languageOf } from "@nerviz/toolchains";
import { type Failure, nameOf, placeOfId } from "../failures.js";
import { isInert } from "../jobs.js";
import type { Outcome } from "../judge.js";
import type { TestsContext } from "../options.js";
import { type Plan, secondsToRun } from "../plan.js";
import { runJob } from "../run.js";
import { inCopy } from "../scratch/copy.js";
import type { LastRed } from "./last-red.js";
import { readEdits } from "./read.js";
import type { Edit, Sign } from "./sign.js";

const RUST_TESTS = /#\[cfg\(test\)\][\s\S]*/;

export interface Weakening {
  /** What hides a failure, a line for each. */
  readonly hiding: readonly string[];
  /** What hides none so far. */
  readonly harmless: readonly string[];
}

/** For changes whose tests show no new failure. It runs nothing unless there is a sign. */
export async function weakeningIn(
  edits: readonly Edit[],
  plan: Plan | undefined,
  outcomes: readonly Outcome[],
  red: LastRed,
  context: TestsContext,
): Promise<Weakening> {
  const { signs, excused } = await readEdits(edits, new Git(context.run, red.root));
  const isDeleted = (failure: Failure): boolean => signs.some(({ test }) => isAbout(test, failure));
  const silenced = outcomes
    .flatMap((outcome) => red.silencedIn(outcome, isDeleted))
    .filter(
      (failure) =>
        isDeleted(failure) || !(excused.some((name) => isAbout(name, failure)) || isWithdrawn(failure, plan)),
    );
  const strong = signs.filter(({ weight }) => weight !== "faint");
  const hidden =
    silenced.length > 0 || !plan ? silenced : await failuresWithout(strong, edits, plan, outcomes, context);

  const passing = new Set(outcomes.flatMap(({ tests }) => tests?.passed ?? []));
  const loading = new Set([...passing].map(placeOfId));
  const runsNow = ({ id, name }: Failure): boolean => (name ? passing.has(id) : loading.has(placeOfId(id)));
  const hides = (sign: Sign, failure: Failure): boolean => {
    if (isAbout(sign.test, failure)) return true;
    // With no list of tests to go by, only a plain sign is blamed.
    return !runsNow(failure) && (passing.size > 0 ? sign.test === undefined : sign.weight === "plain");
  };
  const guilty = (silenced.length > 0 ? signs : strong).filter((sign) =>
    hidden.some((failure) => hides(sign, failure)),
  );
  const unexplained = silenced.filter((failure) => !guilty.some((sign) => hides(sign, failure)));
  const told = ({ path, text }: Sign): string => maskSecrets(`${path}: ${text}`);
  return {
    hiding: [
      ...guilty.map(told),
      ...unexplained.map((failure) => `${nameOf(failure)} failed, and no longer runs`),
    ],
    harmless: signs.filter((sign) => sign.weight === "plain" && !guilty.includes(sign)).map(told),
  };
}

/** Whether a test as the source names it is this one of the report, which may add groups and parameters. */
function isAbout(test: string | undefined, { name }: Failure): boolean {
  const parts = test?.split(/%\w|\$\{.*?\}|\$\w+/).filter(Boolean) ?? [];
  const escaped = parts.map((part) => part.replace(/\W/g, "\\$&")).join(".*");
  return parts.length > 0 && new RegExp(`(?<!\\w)${escaped}(?![\\w ])`).test(name);
}

/** A test file that the agent wrote and took back in one turn leaves the tests as they were. */
function isWithdrawn({ place }: Failure, plan: Plan | undefined): boolean {
  return (
    languageOf(place) !== undefined &&
    plan !== undefined &&
    !plan.snapshot.has(place) &&
    !plan.changed.includes(place)
  );
}

/** What fails once the suspect files are as they were, with all other changes in place. */
async function failuresWithout(
  signs: readonly Sign[],
  edits: readonly Edit[],
  plan: Plan,
  outcomes: readonly Outcome[],
  context: TestsContext,
): Promise<Failure[]> {
  const suspect = edits.filter(({ path }) => !isInert(path) && signs.some((sign) => sign.path === path));
  if (suspect.length === 0) return [];
  const files = new Map(suspect.map((edit) => [edit.path, withOldTests(edit)]));
  const failing = new Set(outcomes.flatMap(({ failures }) => failures.map(({ id }) => id)));
  const found = await inCopy(plan, { files, since: Infinity }, context, async (copy) => {
    const failures: Failure[] = [];
    for (const job of copy(plan.changed))
      failures.push(...(await runJob(job, context, secondsToRun(context))).failures);
    return failures;
  });
  return found?.filter(({ id }) => !failing.has(id)) ?? [];
}

/** Rust keeps its tests at the end of the file that they test. */
function withOldTests({ path, before, after }: Edit): string | undefined {
  const tests = path.endsWith(".rs") && RUST_TESTS.exec(before ?? "")?.[0];
  return tests && after ? after.replace(RUST_TESTS, "") + tests : before;
}
