import fc from "fast-check";
import { expect, test } from "vitest";
import { Timeline } from "./timeline.js";

test("it finds the spans that a look at each would", () => {
  const time = fc.integer({ min: 1, max: 60 });
  const span = fc.tuple(time, time).map(([start, length]) => ({ start, end: start + length }));
  fc.assert(
    fc.property(fc.array(span), time, (spans, moment) => {
      const holding = spans.filter(({ start, end }) => start <= moment && moment <= end);
      expect(new Set(new Timeline(spans).at(moment))).toEqual(new Set(holding));
    }),
  );
});
