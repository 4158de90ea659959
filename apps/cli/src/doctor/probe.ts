// Starts the command that the settings register, as the client would. No call in a payload is ever run.

import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseFields, readText } from "@nerviz/basics";
import type { Health } from "@nerviz/core";
import {
  LAUNCHER_ARGUMENT,
  LAUNCHER_FILE,
  type Question,
  type Runtime,
  SETTINGS_FILE,
  sessionFolder,
} from "@nerviz/core/internal";
import { dryRun } from "../dry-run.js";
import { fail, pass, warn } from "./health.js";

const BAD_COMMANDS = ["git push --force", "rm -rf .git", "cat .env"];
const STRAY_FILE = "nerviz-doctor/probe";
const TIMED_RUNS = 5;
const SLOW_RATIO = 3;
const TIMEOUT_MS = 60_000;
const FIX = "Run `npx nerviz build`.";

type Probe = Omit<Question, "cwd">;
type Send = (input: string) => SpawnSyncReturns<string>;

export async function checkHook(runtime: Runtime): Promise<Health[]> {
  const { root } = runtime;
  const command = registeredCommand(root);
  if (command === undefined) return [fail(`${SETTINGS_FILE} sends no call to ${LAUNCHER_FILE}.`, FIX)];
  const options = {
    cwd: root,
    env: { ...process.env, CLAUDE_PROJECT_DIR: root },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  } as const;
  const send: Send = (input) => spawnSync(command, [join(root, LAUNCHER_FILE)], { ...options, input });
  const session = `doctor-${randomUUID()}`;
  const payload = (probe: Probe): string => payloadFor(probe, session, root);
  try {
    const refusal = checkRefusal(await refusedProbe(runtime), payload, send);
    if (refusal.status === "fail") return [refusal];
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

function registeredCommand(root: string): string | undefined {
  const { hooks } = (parseFields(readText(join(root, SETTINGS_FILE))) ?? {}) as {
    hooks?: { PreToolUse?: { hooks?: { command?: string; args?: string[] }[] }[] };
  };
  const handlers = [hooks?.PreToolUse ?? []].flat().flatMap((entry) => entry?.hooks ?? []);
  return handlers.find((handler) => [handler?.args].flat().includes(LAUNCHER_ARGUMENT))?.command;
}

/** The first call that this project's rules refuse, whichever modes they come from. */
async function refusedProbe(runtime: Runtime): Promise<Probe | undefined> {
  const agents = runtime.plan.classes.flatMap((each) => each.agents);
  const probes: Probe[] = [
    ...BAD_COMMANDS.map((command) => ({ call: { command } })),
    ...agents.map((agent) => ({ call: { write: STRAY_FILE }, as: { agent } })),
  ];
  for (const probe of probes) {
    const { outcome } = await dryRun({ ...probe, cwd: runtime.root }, runtime);
    if (outcome.verdict === "block") return probe;
  }
  return undefined;
}

function checkRefusal(probe: Probe | undefined, payload: (probe: Probe) => string, send: Send): Health {
  // With no rule to trip, its complaint about a broken payload still shows that the hook runs.
  const { status, stderr, error } = send(probe ? payload(probe) : "no payload");
  const what = !probe
    ? "a broken payload"
    : "command" in probe.call
      ? `\`${probe.call.command}\``
      : "a write outside a territory";
  if (probe ? status === 2 : status === 1 && stderr.startsWith("nerviz:"))
    return pass(`The registered hook refused ${what}.`);
  const cause =
    error?.message ?? stderr.split("\n").find((line) => line.includes("Error")) ?? `exit ${status}`;
  return fail(`${LAUNCHER_FILE} did not refuse ${what} (${cause}).`, FIX);
}

function checkTime(hook: () => unknown, empty: () => unknown): Health {
  const [took = 0, floor = 0] = [hook, empty].map((run) =>
    Math.round(Math.min(...Array.from({ length: TIMED_RUNS }, () => millisecondsOf(run)))),
  );
  const text = `An allowed call takes ${took} ms, and starting Node alone ${floor} ms.`;
  return took <= floor * SLOW_RATIO
    ? pass(text)
    : warn(text, "`npx nerviz log` shows each mode's share of a slow call.");
}

function millisecondsOf(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

function payloadFor({ call, as }: Probe, session: string, root: string): string {
  return JSON.stringify({
    session_id: session,
    cwd: root,
    hook_event_name: "PreToolUse",
    tool_use_id: session,
    agent_type: as && "agent" in as ? as.agent : undefined,
    ...("command" in call
      ? { tool_name: "Bash", tool_input: call }
      : { tool_name: "Write", tool_input: { file_path: join(root, call.write), content: "" } }),
  });
}
