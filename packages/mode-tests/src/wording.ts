import { relative } from "node:path";
import { indented, listOf, shortened } from "@nerviz/basics/wording";
import type { Outcome } from "./judge.js";

export const SWITCHED_OFF = "No tests are run: modes.tests.commands is empty.";
export const NO_TESTS_FIX = "Add a test script, or set modes.tests.commands.";
/** For all failures together. Core cuts a longer refusal, and the way forward comes last. */
const MAX_DETAIL = 2400;
const MOST_SUITES = 6;

export function describe(
  { title, status, detail = "", log }: Outcome,
  root: string,
  room = MAX_DETAIL,
): string {
  const label = status === "timeout" ? "Its last output" : "Whole output";
  const whole = log === undefined ? "" : `\n${label}: ${relative(root, log).replaceAll("\\", "/")}`;
  return {
    passed: `${title} passed.`,
    failed: `${title} failed:\n${indented(shortened(detail, room))}${whole}`,
    timeout: `${title} timed out and was ended, so these changes are not tested. Raise modes.tests.timeoutSeconds, or name a quicker suite in modes.tests.commands.${whole}`,
    missing: `${title} could not be started, so nothing was tested: ${detail}. Install it, or set modes.tests.commands.`,
  }[status];
}

export function refusal(opening: string, failures: readonly Outcome[], advice: string, root: string): string {
  const shown = failures.slice(0, MOST_SUITES);
  const others = failures.slice(MOST_SUITES).map(({ title }) => title);
  return [
    `${opening} (modes.tests)`,
    ...shown.map((failure) => describe(failure, root, Math.floor(MAX_DETAIL / shown.length))),
    ...(others.length > 0 ? [`Also failed: ${listOf(others)}.`] : []),
    advice,
    ...(failures.some(({ isReused }) => isReused)
      ? [
          "No file has changed since that run. If the cause lay elsewhere, `npx nerviz tests` runs them afresh.",
        ]
      : []),
  ].join("\n");
}
