// The files come from other machines through git, and people edit them. Zod would triple the time of a summary.

import type { Fields } from "@nerviz/basics";
import type { Details, Run } from "../run.js";
import { TOKEN_KINDS } from "../usage.js";

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const number: Check = (value) => typeof value === "number";
const time: Check = (value) => typeof value === "number" && Math.abs(value) < 1e14;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const list =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);

function object(shape: Record<string, Check>): Check {
  const checks = Object.entries(shape);
  return (value) =>
    typeof value === "object" &&
    value !== null &&
    checks.every(([key, check]) => check((value as Fields)[key]));
}

const usage = list(
  object({
    model: text,
    terms: optional(text),
    webSearches: optional(number),
    ...Object.fromEntries(TOKEN_KINDS.map((kind) => [kind, number])),
  }),
);
const imported = optional(object({ costUsd: optional(number), models: optional(list(text)) }));
const step = object({
  name: text,
  kind: text,
  parent: optional(number),
  start: time,
  end: time,
  usage,
  imported,
});
const run = object({
  // It becomes a file's name.
  id: (id) => typeof id === "string" && /^[\w-]+$/.test(id),
  revision: number,
  session: text,
  start: time,
  end: time,
  waited: number,
  steps: (steps) => list(step)(steps) && (steps as unknown[]).length > 0,
  mainThread: usage,
  rework: usage,
  counts: object({}),
  imported,
});
const details = object({
  prompt: optional(text),
  files: list(text),
  events: list(
    object({
      kind: text,
      at: time,
      step: number,
      text,
      subject: optional(text),
      mode: optional(text),
      rule: optional(text),
    }),
  ),
  tools: list(object({ 0: text, 1: number })),
  context: list(list(number)),
  turns: list(object({ at: time, step: number, usage, tools: list(text) })),
});

export const isRun = run as (value: unknown) => value is Run;
export const isDetails = details as (value: unknown) => value is Details;
