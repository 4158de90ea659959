import { casesInJestReport } from "../../reports/jest.js";
import { casesInJunit } from "../../reports/junit.js";
import { casesInTap } from "../../reports/tap.js";
import type { FinishedRun, Reporter, TestCase } from "../../types.js";

const REPORTERS: Readonly<Record<string, Reporter>> = {
  vitest: {
    argsFor: (file) => ["--reporter=default", "--reporter=json", `--outputFile.json=${file}`],
    read: casesInJestReport,
  },
  jest: { argsFor: (file) => ["--json", `--outputFile=${file}`], read: casesInJestReport },
  "bun test": {
    argsFor: (file) => ["--reporter=junit", `--reporter-outfile=${file}`],
    read: casesOfBun,
  },
};
const TAP: Reporter = { read: ({ stdout }) => casesInTap(stdout) };
const NODE_TEST = /\s--test(\s|$)/;
/** A runner that ends the script, so that arguments reach it. */
const LAST_RUNNER = /(?:^|&&\s*)(?:(?:cross-env|npx|\w+=\S*)\s+)*(vitest|jest|bun test)(?:\s[^&|;<>#]*)?$/;
const OWN_REPORT = /\s--(outputFile|reporter-outfile|json)\b/;

/** Its report gives only the kind of an error. The message stands above the test's line in the output. */
function casesOfBun({ report, stderr }: FinishedRun): TestCase[] | undefined {
  if (!report) return /^(error: 0 test files|No tests found)/m.test(stderr) ? [] : undefined;
  const errors = stderr.split(/^\(fail\) .*/m).map((part) => /^(?:error|\w*Error): [\s\S]*/m.exec(part)?.[0]);
  return casesInJunit(report)?.map((each) =>
    each.status === "failed" ? { ...each, message: errors.shift() ?? each.message } : each,
  );
}

export function reporterOf(script: string): Reporter | undefined {
  if (NODE_TEST.test(script)) return TAP;
  return OWN_REPORT.test(script) ? undefined : REPORTERS[LAST_RUNNER.exec(script)?.[1] ?? ""];
}

export function environmentFor(script: string): Record<string, string> {
  const needsTap =
    NODE_TEST.test(script) && !`${script} ${process.env.NODE_OPTIONS}`.includes("--test-reporter");
  return {
    // With it, vitest, Jest and the wrappers around them run once, and write no snapshot.
    CI: "true",
    // Neither packages nor a package manager may be installed first.
    pnpm_config_verify_deps_before_run: "false",
    COREPACK_ENABLE_NETWORK: "0",
    ...(needsTap && { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --test-reporter=tap` }),
  };
}
