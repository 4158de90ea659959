// What each guard adds to a call in the real client. One client for each stays alive, and they take turns.
import { resolve } from "node:path";
import type { Config } from "@nerviz/core";
import type { TestContext } from "vitest";
import { call, read, scenario, write } from "../e2e/rig/index.js";
import type { Reply } from "../e2e/rig/script.js";
import { ALL_MODES, FILES, LOOKING } from "./all-modes.js";
import { quantile, shuffled } from "./statistics.js";

const WARM_UP_ROUNDS = 10;
const rounds = Number(process.env.ROUNDS ?? 60);
const PEER = resolve("bench/peers/node_modules/cc-safety-net/dist/bin/cc-safety-net.js");

const CALLS: Readonly<Record<string, (round: number) => Reply>> = {
  Read: () => read("docs/patterns.md"),
  Write: (round) => write(`docs/use-cases/UC-1/note-${round}.md`),
  "Bash that looks": () => call("Bash", { command: `(${LOOKING}); true` }),
};

interface Way {
  readonly config?: Config;
  /** They replace Nerviz's own. */
  readonly hooks?: object;
}

const beforeEachCall = (handler: object): Way => ({
  hooks: { PreToolUse: [{ hooks: [{ type: "command", ...handler }] }] },
});

const WAYS: Readonly<Record<string, Way>> = {
  "No hook": { hooks: {} },
  "A native program that does nothing": beforeEachCall({ command: "/bin/true" }),
  "Nerviz, resident": { config: { transport: "resident" } },
  "Nerviz, process": {},
  "cc-safety-net 2.4.5": beforeEachCall({ command: "node", args: [PEER, "hook", "--coding-cli"] }),
};

interface LiveClient {
  /** From the model's call to its next request, in milliseconds. */
  time(reply: Reply): Promise<number>;
  end(): Promise<void>;
}

async function start({ config, hooks }: Way): Promise<LiveClient> {
  type Release = (reply: Reply) => void;
  const waiter: { arrived?: (release: Release) => void } = {};
  const nextRequest = (): Promise<Release> => new Promise((arrived) => Object.assign(waiter, { arrived }));
  const turn = (): Promise<Reply> => new Promise((release) => waiter.arrived?.(release));
  const turns = Array((WARM_UP_ROUNDS + rounds) * Object.keys(CALLS).length + 1).fill(turn);
  const cleanUps: (() => void)[] = [];
  const context = {
    signal: new AbortController().signal,
    onTestFinished: (cleanUp: () => void) => cleanUps.push(cleanUp),
    skip: stop,
  };
  const first = nextRequest();
  const ended = scenario({ config: { ...ALL_MODES, ...config }, files: FILES }, (project) => {
    if (hooks) project.put({ ".claude/settings.json": { hooks }, ".claude/settings.local.json": {} });
    return project.play({ prompts: ["/design refunds"], script: { main: turns } });
  })(context as unknown as TestContext).finally(() => cleanUps.map((cleanUp) => cleanUp()));
  let release = await first;
  return {
    async time(reply) {
      const [next, begun] = [nextRequest(), performance.now()];
      release(reply);
      release = await next;
      return performance.now() - begun;
    },
    end() {
      release("Done.");
      return ended;
    },
  };
}

function stop(reason: string): never {
  throw new Error(`The client cannot run here: ${reason}`);
}

const rows: { name: string; client: LiveClient; times: number[][] }[] = [];
for (const [name, way] of Object.entries(WAYS))
  rows.push({ name, client: await start(way), times: Object.keys(CALLS).map(() => []) });
for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
  for (const [kind, replyFor] of Object.values(CALLS).entries()) {
    for (const { client, times } of shuffled(rows)) {
      const took = await client.time(replyFor(round));
      if (round >= 0) times[kind]?.push(took);
    }
  }
}
await Promise.all(rows.map(({ client }) => client.end()));

const [bare, ...guarded] = rows;
const inMs = (samples: readonly number[]): string => quantile(samples, 0.5).toFixed(1);
console.log(
  `With no hook a call takes ${bare?.times.map(inMs).join(", ")} ms. Added to that, over ${rounds} rounds:\n`,
);
console.log(`| | ${Object.keys(CALLS).join(" | ")} |\n|---|--:|--:|--:|`);
for (const { name, times } of guarded) {
  const added = times.map((all, kind) =>
    inMs(all.map((took, round) => took - (bare?.times[kind]?.[round] ?? 0))),
  );
  console.log(`| ${name} | ${added.join(" | ")} |`);
}
