import { expect, test } from "vitest";
import { eslint, semgrep } from "./reports.js";

// mode-lint runs the other linters for real.
test("Semgrep's report gives the rule without its folders, and a warning's weight", () => {
  const result = (check_id, severity) => ({
    check_id,
    path: "a.py",
    start: { line: 2 },
    extra: { message: "No.", severity },
  });
  const stdout = JSON.stringify({ results: [result(".semgrep.no-eval", "ERROR"), result("hint", "INFO")] });
  expect(semgrep({ stdout, stderr: "" })).toEqual([
    { path: "a.py", line: 2, code: "no-eval", message: "No.", isWarning: false },
    { path: "a.py", line: 2, code: "hint", message: "No.", isWarning: true },
  ]);
});

test("output that is no report is never read as a clean one", () => {
  expect(() => eslint({ stdout: "Oops! Something went wrong!", stderr: "" })).toThrow();
});
