import { attempt, parseFields } from "@nerviz/basics";
import type { FinishedRun, TestCase } from "../types.js";

interface FileResult {
  readonly name: string;
  readonly status: string;
  readonly message?: string;
  readonly assertionResults: readonly {
    readonly fullName: string;
    readonly status: string;
    readonly failureMessages?: readonly string[] | null;
  }[];
}

/** The JSON report of Jest, which vitest writes too. */
export function casesInJestReport({ report, stdout, stderr }: FinishedRun): TestCase[] | undefined {
  const files = parseFields(report)?.testResults as readonly FileResult[] | undefined;
  if (!files) return /^No test( file)?s found/m.test(`${stdout}\n${stderr}`) ? [] : undefined;
  // A report of another shape is none, and the output is read instead.
  return attempt(() => casesIn(files));
}

function casesIn(files: readonly FileResult[]): TestCase[] {
  return files.flatMap(({ name: place, status, message, assertionResults }) => {
    const cases = assertionResults.map(
      (each): TestCase => ({
        place,
        name: each.fullName.trim(),
        status: each.status === "passed" || each.status === "failed" ? each.status : "skipped",
        message: each.failureMessages?.[0],
      }),
    );
    const isBroken = status === "failed" && !cases.some((each) => each.status === "failed");
    return isBroken ? [...cases, { place, name: "", status, message }] : cases;
  });
}
