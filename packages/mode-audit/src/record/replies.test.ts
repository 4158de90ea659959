import fc from "fast-check";
import { expect, test } from "vitest";
import { usageOf } from "../views/priced.js";
import { fold } from "./fold.js";
import { emptyState } from "./state.js";
import { readTranscripts } from "./transcripts.js";

const transcriptOf = (entries) => ({
  size: () => entries.length,
  entries: (from) => entries.slice(from),
  agents: () => [],
  hostRequests: () => [],
});

function counted(rows, cuts = []) {
  let state = emptyState("session");
  fold(state, { type: "typed", turn: { start: 1, offset: 0 }, name: "feature", skipped: false, at: 1 });
  fold(state, { type: "skill", callId: "t", name: "design", skipped: false, at: 20 });
  const entries = rows.map(({ id, output, at }, index) => ({
    kind: "message",
    id,
    model: "m",
    usage: { input: output, output, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 },
    at: at ?? 10 + index,
    next: index + 1,
  }));
  for (const cut of [...cuts.toSorted((a, b) => a - b), entries.length]) {
    readTranscripts(state, transcriptOf(entries.slice(0, cut)));
    state = JSON.parse(JSON.stringify(state));
  }
  return state.runs[0];
}

test("a reply counts once, at its last row, wherever the flushes fall", () => {
  const row = fc.record({ id: fc.nat(20).map(String), output: fc.integer({ min: 1, max: 1e6 }) });
  fc.assert(
    fc.property(
      fc.array(row, { minLength: 1, maxLength: 60, size: "max" }),
      fc.array(fc.nat(60)),
      (rows, cuts) => {
        const last = new Map(rows.map(({ id, output }) => [id, output]));
        const outputs = usageOf(counted(rows, cuts).run).map(({ output }) => output);
        expect(outputs.reduce((a, b) => a + b)).toBe([...last.values()].reduce((a, b) => a + b));
        expect(counted(rows, cuts)).toEqual(counted(rows));
      },
    ),
  );
});

test("old rows that are written again do not count again", () => {
  const rows = Array.from({ length: 100 }, (_, index) => ({ id: `m${index}`, output: 1, at: 10 + index }));
  expect(usageOf(counted([...rows, ...rows]).run)[0].output).toBe(100);
});

test("a long run keeps few points of its context, from all along it, and its peak", () => {
  const rows = Array.from({ length: 5000 }, (_, index) => ({
    id: `m${index}`,
    output: index === 777 ? 9999 : 1,
  }));
  const { context } = counted(rows).details;
  expect(context.length).toBeLessThanOrEqual(160);
  expect(context).toContainEqual([787, 9999]);
  expect(context.filter(([at]) => at < 2500).length).toBeGreaterThan(context.length / 4);
});
