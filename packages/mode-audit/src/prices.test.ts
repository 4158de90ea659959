import { expect, test } from "vitest";
import { Prices } from "./prices.js";

const million = (model) => ({
  model,
  input: 1e6,
  output: 1e6,
  cacheRead: 1e6,
  cacheWrite5m: 1e6,
  cacheWrite1h: 1e6,
});

test.each([
  "claude-sonnet-4-5",
  "claude-sonnet-4.5",
  "claude-sonnet-4-5-20250929",
  "claude-sonnet-4-5@20250929",
  "claude-sonnet-4-5[1m]",
  "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
])("%s has its list price", (model) => {
  expect(new Prices({}).costOf([million(model)])).toBe(3 + 15 + 0.3 + 3.75 + 6);
});

test("another maker's model has a price until its context is long enough to cost more", () => {
  const usage = { ...million("gpt-5.5"), cacheWrite5m: 0, cacheWrite1h: 0 };
  expect(new Prices({}).costOf([usage])).toBe(5 + 30 + 0.5);
  expect(new Prices({}).costOf([{ ...usage, terms: "tiered" }])).toBeNull();
});

test.each(["claude-sonnet-4-9", "constructor"])("%s makes the whole cost unknown", (model) => {
  expect(new Prices({}).costOf([million("claude-sonnet-4"), million(model)])).toBeNull();
});

test("the config's price wins", () => {
  const price = { input: 1, output: 1, cacheRead: 1, cacheWrite5m: 1, cacheWrite1h: 1 };
  expect(new Prices({ "claude-opus-5": price }).costOf([million("claude-opus-5-20260724")])).toBe(5);
});
