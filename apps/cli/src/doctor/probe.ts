// Starts the command that the settings register, as the client would. No call in a payload is ever run.

import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import type { Health } from "@nerviz/core";
import { health } from "@nerviz/core";
import type { Engine } from "@nerviz/core/engine";
import { gapsOf, type HostSetup, homeSetup } from "@nerviz/hosts/setup";
import { explain, type Question, sessionFolder } from "@nerviz/runtime";

const BAD_COMMANDS = ["git push --force", "rm -rf .git", "cat .env"];
const STRAY_FILE = "nerviz-doctor/probe";
const TIMED_RUNS = 5;
const SLOW_RATIO = 3;
const TIMEOUT_MS = 60_000;
const FIX = "Run `npx nerviz build`.";

type Probe = Omit<Question, "cwd">;
type Send = (input: string) => SpawnSyncReturns<string>;

export async function checkHook(setup: HostSetup, engine: Engine): Promise<Health[]> {
  const { root } = engine;
  const [command, ...args] = setup.standIn.command(root) ?? [];
  if (command === undefined)
    return [health.fail(`${setup.settings} sends no call to ${homeSetup.launcher}.`, FIX)];
  const options = { cwd: root, encoding: "utf8", timeout: TIMEOUT_MS } as const;
  const send: Send = (input) => spawnSync(command, args, { ...options, input });
  const session = `doctor-${randomUUID()}`;
  const payload = ({ call, as }: Probe): string =>
    JSON.stringify(
      setup.standIn.say(
        homeSetup.payloadFor(call, session, root, as && "agent" in as ? as.agent : undefined),
      ),
    );
  try {
    // Only the default host names an agent in a payload that stands alone.
    const agents = setup === homeSetup ? engine.plan.classes.flatMap((each) => each.agents) : [];
    const refusal = checkRefusal(await refusedProbe(agents, engine), payload, send, setup);
    if (refusal.status === "fail") return [refusal];
    if (setup !== homeSetup) {
      const advice = [setup.trust ?? [], gapsOf(setup, engine.plan)].flat();
      return [refusal, ...advice.map((text) => health.warn(text))];
    }
    const allowed = payload({ call: { command: "pwd" } });
    return [
      refusal,
      checkTime(
        () => send(allowed),
        () => spawnSync(command, ["--eval", ""], options),
      ),
    ];
  } finally {
    rmSync(sessionFolder(root, session), { recursive: true, force: true });
  }
}

/** The first call that this project's rules refuse, whichever modes they come from. */
async function refusedProbe(agents: readonly string[], engine: Engine): Promise<Probe | undefined> {
  const probes: Probe[] = [
    ...BAD_COMMANDS.map((command) => ({ call: { command } })),
    ...agents.map((agent) => ({ call: { write: STRAY_FILE }, as: { agent } })),
  ];
  for (const probe of probes) {
    const { outcome } = await explain({ ...probe, cwd: engine.root }, engine);
    if (outcome.verdict === "block") return probe;
  }
  return undefined;
}

function checkRefusal(
  probe: Probe | undefined,
  payload: (probe: Probe) => string,
  send: Send,
  { standIn }: HostSetup,
): Health {
  // With no rule to trip, its complaint about a broken payload still shows that the hook runs.
  const { status, stdout, stderr, error } = send(probe ? payload(probe) : "no payload");
  const what = !probe
    ? "a broken payload"
    : "command" in probe.call
      ? `\`${probe.call.command}\``
      : "a write outside a territory";
  const { block } = standIn.hear({ exitCode: status === 2 ? 2 : 0, stdout, stderr });
  if (
    probe
      ? block && !block.startsWith("Nerviz is not guarding")
      : status === 1 && stderr.startsWith("nerviz:")
  )
    return health.pass(`The registered hook refused ${what}.`);
  const cause =
    error?.message ?? stderr.split("\n").find((line) => line.includes("Error")) ?? `exit ${status}`;
  return health.fail(`${homeSetup.launcher} did not refuse ${what} (${cause}).`, FIX);
}

function checkTime(hook: () => unknown, empty: () => unknown): Health {
  const [took = 0, floor = 0] = [hook, empty].map((run) =>
    Math.round(Math.min(...Array.from({ length: TIMED_RUNS }, () => millisecondsOf(run)))),
  );
  const text = `An allowed call takes ${took} ms, and starting Node alone ${floor} ms.`;
  return took <= floor * SLOW_RATIO
    ? health.pass(text)
    : health.warn(text, "`npx nerviz log` shows each mode's share of a slow call.");
}

function millisecondsOf(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}
