import { expect, test } from "vitest";
import { linesInLiteral } from "./literal.js";

const source = `const unused = { reason: "x" };
export default defineConfig({
  a: { reason: call({ b: 1 }), "b": [
    { c: \`\${1}\` },
    ...more,
    { c: 2 },
  ] }, // b: 3
  short,
  d: 4,
});`;

test.each([
  [["a", "reason"], 3],
  [["a", "b", 0, "c"], 4],
  [["d"], 9],
  [["reason"], undefined],
  [["a", "reason", "b"], undefined],
  [["a", "b", 1, "c"], undefined],
])("%j is on line %s", (path, line) => {
  expect(linesInLiteral(source, true)(path)).toBe(line);
});

test("a config that is exported by name has no lines", () => {
  expect(linesInLiteral("const a = { b: 1 };\nexport default a;", true)(["b"])).toBeUndefined();
});
