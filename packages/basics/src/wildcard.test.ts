import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesWildcard } from "./wildcard.js";

test("it agrees with a regular expression", () => {
  const of = (...signs) => fc.string({ unit: fc.constantFrom(...signs), maxLength: 6 });
  const agrees = (text, pattern) =>
    matchesWildcard(text, pattern) === new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text);
  fc.assert(fc.property(of("a", "b"), of("a", "b", "*"), agrees), { numRuns: 2000 });
});

test("many stars cost no more than few", () => {
  expect(matchesWildcard("a".repeat(10_000), `${"*a".repeat(30)}*b`)).toBe(false);
});
