// Starts the command that the settings register, as the client would. No call in a payload is ever run.

import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import type { Fields } from "@nerviz/basics";
import { type Health, health } from "@nerviz/core";
import { type Engine, PROBE_SESSION, type Reply } from "@nerviz/core/engine";
import {
  defaultSetup,
  fieldsOfPayload,
  gapsOf,
  type HostSetup,
  ResidentClient,
  replyOfText,
} from "@nerviz/hosts/setup";
import { explain, type Question, sessionFolder } from "@nerviz/runtime";
import { checkTime } from "./timing.js";

const BAD_COMMANDS = ["git push --force", "rm -rf .git", "cat .env"];
const STRAY_FILE = "nerviz-doctor/probe";
const TIMEOUT_MS = 60_000;
const FIX = "Run `npx nerviz build`.";

type Probe = Omit<Question, "cwd">;
type Send = (payload: Fields | undefined) => Promise<Reply>;

export async function checkHook(setup: HostSetup, engine: Engine): Promise<Health[]> {
  const { root } = engine;
  const [command, ...args] = setup.standIn.command(root) ?? [];
  if (command === undefined)
    return [health.fail(`${setup.settings} sends no call to ${defaultSetup.launcher}.`, FIX)];
  const started = async (words: readonly string[], input = ""): Promise<Reply> => {
    const options = { cwd: root, encoding: "utf8", timeout: TIMEOUT_MS, input } as const;
    const { status, stdout, stderr, error } = spawnSync(command, words, options);
    return { exitCode: status as Reply["exitCode"], stdout, stderr: error?.message ?? stderr };
  };
  const asProcess: Send = (payload) => started(args, payload ? JSON.stringify(payload) : "no payload");
  const residentCommand = setup === defaultSetup ? defaultSetup.residentCommand(root) : undefined;
  const resident = residentCommand && new ResidentClient(residentCommand, root);
  const send = resident ? through(resident, asProcess) : asProcess;
  const session = PROBE_SESSION + randomUUID();
  const payload = ({ call, as }: Probe): Fields | undefined =>
    setup.standIn.say(
      defaultSetup.payloadFor(call, session, root, as && "agent" in as ? as.agent : undefined),
    );
  try {
    // Only the default host names an agent in a payload that stands alone.
    const agents = setup === defaultSetup ? engine.plan.classes.flatMap((each) => each.agents) : [];
    const probe = await refusedProbe(agents, engine);
    const refusal = checkRefusal(
      probe,
      await send(probe && payload(probe)),
      setup,
      resident ? "resident" : "hook",
    );
    if (refusal.status === "fail") return [refusal];
    if (setup !== defaultSetup) {
      const advice = [setup.trust ?? [], gapsOf(setup, engine.plan)].flat();
      return [refusal, ...advice.map((text) => health.warn(text))];
    }
    const allowed = payload({ call: { command: "pwd" } });
    const runs = { process: () => asProcess(allowed), empty: () => started(["--eval", ""]) };
    return [refusal, await checkTime({ ...runs, resident: resident && (() => send(allowed)) })];
  } finally {
    await resident?.close();
    rmSync(sessionFolder(root, session), { recursive: true, force: true });
  }
}

/** A broken payload cannot travel through the resident. */
function through(resident: ResidentClient, asProcess: Send): Send {
  return (payload) =>
    payload
      ? resident
          .call(fieldsOfPayload(payload), AbortSignal.timeout(TIMEOUT_MS))
          .then(replyOfText, (error): Reply => ({ exitCode: 1, stdout: "", stderr: String(error) }))
      : asProcess(payload);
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
  reply: Reply,
  { standIn }: HostSetup,
  through: string,
): Health {
  // With no rule to trip, its complaint about a broken payload still shows that the hook runs.
  const { exitCode: status, stderr } = reply;
  const what = !probe
    ? "a broken payload"
    : "command" in probe.call
      ? `\`${probe.call.command}\``
      : "a write outside a territory";
  const { block } = standIn.hear(reply);
  if (
    probe
      ? block && !block.startsWith("Nerviz is not guarding")
      : status === 1 && stderr.startsWith("nerviz:")
  )
    return health.pass(`The registered ${through} refused ${what}.`);
  const cause = stderr.split("\n").find((line) => /Error|ENOENT/.test(line)) ?? `exit ${status}`;
  return health.fail(`${defaultSetup.launcher} did not refuse ${what} (${cause}).`, FIX);
}
