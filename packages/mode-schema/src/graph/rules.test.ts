import { expect, test } from "vitest";
import { checkContent } from "../check.js";
import { subjectFinder } from "../subject.js";
import { checkRulePaths } from "./rules.js";

const options = { requireClass: false, classes: {}, roots: [], blockedPlugins: [], ignore: [] };

test.each([
  [10, ["unmatched-paths"]],
  [90_000, []],
])("a glob of %d signs that matches nothing gives %j", (length, rules) => {
  const subject = subjectFinder("/project", options)(".claude/rules/a.md");
  const file = checkContent(subject, `---\npaths: ["${"x".repeat(length)}"]\n---\n`, options);
  expect(checkRulePaths(file, ["a.md"]).map(({ rule }) => rule)).toEqual(rules);
});
