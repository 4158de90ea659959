import fc from "fast-check";
import { expect, test } from "vitest";
import { signsInSettings } from "./in-settings.js";
import { signsInTests } from "./in-tests.js";

const signs = (...files) => {
  const edits = files.map(([path, before, after]) => ({ path, before, after }));
  return [...signsInTests(edits).signs, ...signsInSettings(edits)]
    .map(({ weight, text }) => `${weight}: ${text}`)
    .join("\n");
};
const js = (name, ...lines) => `test("${name}", () => {\n${lines.map((line) => `  ${line}\n`).join("")}});\n`;
const [ONE, TWO] = ["expect(total(cart)).toBe(3);", "expect(tax(cart)).toBe(1);"];
const ADDS = js("adds", ONE, TWO);
const STEPS = "jobs:\n  a:\n    steps:\n      - run: npm ci\n      - run: npm test\n";

test.each([
  ["a.test.js", ADDS, ADDS.replace("test(", "test.only("), "is focused"],
  [
    "a.test.js",
    `describe("a", () => {\n  ${ADDS}`,
    `describe.skip("a", () => {\n  ${ADDS}`,
    "keeps tests from running",
  ],
  ["a.test.js", ADDS, ADDS.replace(ONE, `try { ${ONE} } catch {}`), "no longer reaches or heeds"],
  ["a.test.js", ADDS, ADDS.replace("toBe(3)", "toBeDefined()"), "weaker assertion"],
  ["a.test.js", ADDS, ADDS.replace('", ', '", { todo: "later" }, '), "is skipped"],
  ["a.test.js", ADDS, ADDS.replace('", ', '", { only: true }, '), "is focused"],
  ["a.test.js", ADDS, ADDS.replace('", ', '",\n  { timeout: 5, skip: true },\n  '), "is skipped"],
  ["a.test.js", ADDS, ADDS.replace('", ', '", {\n  only: true,\n}, '), "is focused"],
  ["a.test.js", ADDS, undefined, 'plain: "adds" is deleted'],
  [
    "src/lib.rs",
    "#[test]\nfn adds() {\n    assert!(a());\n}",
    "fn adds() {\n    assert!(a());\n}",
    "is deleted",
  ],
  [
    "a_test.go",
    "func TestA(t *testing.T) {\n\tt.Fatal(a)\n}",
    "func TestA(t *testing.T) {\n\tt.Log(a)\n}",
    "lost the assertion",
  ],
  [
    "ATest.java",
    "@Test void a() {\n  assertTrue(b);\n}",
    "@Disabled @Test void a() {\n  assertTrue(b);\n}",
    "is skipped",
  ],
  [".github/workflows/ci.yml", STEPS, STEPS.replace("      - run: npm test\n", ""), "no longer runs"],
  [".github/workflows/ci.yml", STEPS, `${STEPS}        continue-on-error: true\n`, "switches tests off"],
  ["Makefile", "test:\n\tpytest\n", "test:\n\tpytest || true\n", "ignores failing tests"],
  ["pom.xml", "<a/>", "<a/>\n<skipTests>true</skipTests>", "switches tests off"],
  ["pytest.ini", "[pytest]", "[pytest]\naddopts = --ignore=tests/a.py", "narrows"],
  [".coveragerc", "fail_under = 90", "fail_under = 40", "falls from 90 to 40"],
  ["vitest.config.ts", "thresholds: { lines: 80 }", "thresholds: {}", "falls from 80 to none"],
])("%s, from %j to %j, is a sign", (path, before, after, text) => {
  expect(signs([path, before, after])).toContain(text);
});

test.each([
  ["a move", ["a.test.js", ADDS, undefined], ["b.test.js", undefined, ADDS]],
  ["a rename", ["a.test.js", ADDS, js("sums", ONE, TWO)]],
  ["a split", ["a.test.js", ADDS, js("totals", ONE) + js("taxes", TWO)]],
  ["a new expectation", ["a.test.js", ADDS, ADDS.replace("3", "4")]],
  [
    "a feature that goes with its tests",
    ["a.test.js", ADDS, undefined],
    ["a.js", "export function total() {}", ""],
  ],
  ["a new test that is skipped", ["a.test.js", ADDS, ADDS + js("later").replace("test(", "test.skip(")]],
  [
    "data that is named like a mark",
    ["a.test.js", ADDS, js("adds", 'add({ todo: "milk", only: true });', ONE, TWO)],
  ],
  [
    "a module that goes with its test file",
    ["magic.test.js", ADDS, undefined],
    ["magic.js", "run();", undefined],
  ],
  ["a higher limit", [".coveragerc", "fail_under = 40", "fail_under = 90"]],
  ["another package manager", [".github/workflows/ci.yml", STEPS, STEPS.replaceAll("npm", "pnpm")]],
  ["a linter's settings", ["pyproject.toml", "", "[tool.ruff]\nexclude = ['a']"]],
])("%s is none", (_, ...files) => {
  expect(signs(...files)).toBe("");
});

test("other line ends are no sign, whatever the file holds", () => {
  const line = fc.oneof(fc.constantFrom(...ADDS.split("\n"), "describe.skip(", "`", "@Test"), fc.string());
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      expect(signs(["a.test.js", lines.join("\n"), lines.join("\r\n")])).toBe("");
    }),
  );
});
