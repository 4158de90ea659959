import fc from "fast-check";
import { expect, test } from "vitest";
import { newStep } from "../record/fold.js";
import { newRun } from "../run.js";
import { lineFor, RunReader } from "./lines.js";

/** Each number adds a step, and moves the end of an earlier one. */
function history(numbers) {
  let run = {
    ...newRun(newStep("skill", "a", 0), { id: "a", session: "s", origin: "user", start: 0 }),
    revision: 1,
  };
  const lines = [lineFor(run, undefined)];
  for (const number of numbers) {
    const next = structuredClone({ ...run, revision: run.revision + 1 });
    next.steps.push(newStep("agent", "b", number));
    next.steps[number % next.steps.length].end += 1;
    lines.push(lineFor(next, run));
    run = next;
  }
  return { run, lines };
}

function read(lines) {
  const reader = new RunReader();
  for (const line of lines) reader.take(line, "here");
  return { runs: reader.runs(), unreadable: reader.unreadable };
}

test("a run's lines give the run, in whichever order a merge has left them", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(99), { maxLength: 30, size: "max" }), fc.nat(30), (numbers, cut) => {
      const { run, lines } = history(numbers);
      expect(read([...lines.slice(cut), ...lines.slice(0, cut)])).toMatchObject({
        runs: [run],
        unreadable: [],
      });
    }),
  );
});

test("ten times the agents take about ten times the bytes", () => {
  const bytes = (agents) => history(Array(agents).fill(1)).lines.join().length;
  expect(bytes(500) / bytes(50)).toBeLessThan(12);
});

test("a lost line is reported, and the run is kept as far as it is known", () => {
  const { lines } = history([1, 1, 1, 1, 1, 1]);
  expect(read(lines.toSpliced(5, 1))).toMatchObject({ runs: [{ id: "a" }], unreadable: ["here"] });
});
