import { type Health, health } from "@nerviz/core";

const TIMED_RUNS = 5;
const SLOW_RATIO = 3;

type Run = () => Promise<unknown>;

/** What one event of an allowed call costs by the transport in use, and by the other. */
export async function checkTime(runs: {
  process: Run;
  empty: Run;
  resident: Run | undefined;
}): Promise<Health> {
  const [took, floor] = [await quickest(runs.process), await quickest(runs.empty)];
  const text = runs.resident
    ? `An allowed call takes ${await quickest(runs.resident)} ms in the resident. As a process it would take ${took} ms.`
    : `An allowed call takes ${took} ms, and starting Node alone ${floor} ms. \`transport: "resident"\` would save nearly all of it.`;
  return took <= floor * SLOW_RATIO
    ? health.pass(text)
    : health.warn(text, "`npx nerviz log` shows each mode's share of a slow call.");
}

async function quickest(run: Run): Promise<number> {
  const times: number[] = [];
  while (times.length < TIMED_RUNS) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return Math.ceil(Math.min(...times));
}
