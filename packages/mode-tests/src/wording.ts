import { relative } from "node:path";
import { digestOf } from "@nerviz/basics";
import { firstOf, indented, listOf, plural, shortened } from "@nerviz/basics/wording";
import { block, type Verdict, warn } from "@nerviz/core";
import { nameOf } from "./failures.js";
import type { Outcome } from "./judge.js";
import type { TestsContext } from "./options.js";
import type { Result } from "./run.js";

export const SWITCHED_OFF = "No tests are run: modes.tests.commands is empty.";
export const NO_TESTS_FIX = "Add a test script, or set modes.tests.commands.";

const FIX_THE_CAUSE =
  "Fix the cause, and do not weaken or skip a test. If it failed before your change, tell the user.";
/** Core cuts a longer refusal, and the way forward comes last. */
const MAX_DETAIL = 2400;

export function listed(lines: readonly string[]): string {
  return indented(firstOf([...new Set(lines)]).join("\n"));
}

export function describe({ title, status, detail = "", log }: Result, root: string): string {
  const label = status === "timeout" ? "Its last output" : "Whole output";
  const whole = log === undefined ? "" : `\n${label}: ${relative(root, log).replaceAll("\\", "/")}`;
  return {
    passed: `${title} passed.`,
    failed: `${title} failed:\n${indented(shortened(detail, MAX_DETAIL))}${whole}`,
    empty: `${title} found no test, so nothing was tested.`,
    timeout: `${title} timed out and was ended, so these changes are not tested. Raise modes.tests.timeoutSeconds, or name a quicker suite in modes.tests.commands.${whole}`,
    missing: `${title} could not be started, so nothing was tested: ${detail}. Install it, or set modes.tests.commands.`,
  }[status];
}

export function refusal(
  opening: string,
  outcome: Outcome,
  root: string,
  way: string = FIX_THE_CAUSE,
): Verdict<"block"> {
  const { fresh, old, flaky, isReused, mayBeOld } = outcome;
  const onlyFresh = firstOf(fresh.map((failure) => `${nameOf(failure)}\n${indented(failure.message)}`)).join(
    "\n",
  );
  const lines = [
    opening,
    describe(old.length + flaky.length > 0 ? { ...outcome, detail: onlyFresh } : outcome, root),
    ...(old.length > 0 ? [`Not yours to fix: ${plural(old.length, "other test")} failed before too.`] : []),
    ...(mayBeOld
      ? [
          "The version before the changes could not be tested, as after a change of dependencies or past modes.tests.timeoutSeconds.",
        ]
      : []),
    way,
    ...(isReused
      ? [
          "No file has changed since that run. If the cause lay elsewhere, `npx nerviz tests` runs them afresh.",
        ]
      : []),
  ];
  return block(lines.join("\n"), { rule: "red-tests" });
}

/** What the user must hear although it holds nothing. */
export function remarksOn(outcomes: readonly Outcome[], { root, store }: TestsContext): Verdict<"warn">[] {
  return outcomes.flatMap((outcome) => {
    const { title, status, flaky } = outcome;
    const old = outcome.old.filter(({ id }) => store.once(`old ${digestOf(outcome.job.id + id)}`));
    const isUntested =
      status === "timeout" ||
      status === "missing" ||
      (status === "empty" && store.once(`empty ${outcome.job.id}`));
    return [
      isUntested && describe(outcome, root),
      old.length > 0 &&
        `these tests of ${title} failed before the changes too, so they hold nothing up:\n${listed(old.map(nameOf))}`,
      flaky.length > 0 &&
        `these tests of ${title} are flaky. They failed, and passed when run again:\n${listed(flaky.map(nameOf))}`,
    ].flatMap((text) => (text ? warn(`Nerviz: ${text}`) : []));
  });
}

export function weakened(lines: readonly string[]): Verdict<"block"> {
  const what = `a failing test was made to pass by weakening the tests:\n${listed(lines)}`;
  return block(
    `This is refused, because ${what}\nPut that back, and fix the code. If the test itself is wrong, tell the user, who can accept the change.`,
    { rule: "weakened-tests", acceptable: what },
  );
}

export function redCommit(leftOut: readonly string[]): string {
  const hint = ` It leaves out changes to ${listOf(leftOut)}. Stage them if the tests need them.`;
  return `This commit is refused while its tests fail.${leftOut.length > 0 ? hint : ""}`;
}

export function inOneGo(files: readonly string[]): Verdict<"block"> {
  return block(
    `This command changes ${listOf(files)} and commits in one go, so the tests cannot run in between.\nMake the change first, then commit with a command of its own.`,
    { rule: "red-tests" },
  );
}
