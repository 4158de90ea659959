import { expect, test } from "vitest";
import { documentOf, parseYaml } from "./yaml.js";

test("reading ends at the first stray sign", () => {
  const text = "a:\n  - { b: c }}}}}}";
  expect(documentOf(text)?.errors).toHaveLength(1);
  expect(parseYaml(text).problem?.offset).toBe(text.indexOf("}") + 1);
});

test("lists that nest without end are a problem, not a crash", () => {
  expect(parseYaml(`a:\n  ${"- ".repeat(30_000)}\nb: 1`).problem?.cause).toBe("It nests too deeply");
});
