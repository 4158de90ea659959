import { digestOf, parseFields } from "@nerviz/basics";
import { changesOnDisk } from "@nerviz/changes";
import type { RunResult } from "@nerviz/core";
import { type Decision, type Engine, judge, type Launch, type Reply } from "@nerviz/core/engine";
import { claudeCode, senderOf } from "@nerviz/hosts";
import { replyToUnreadable } from "@nerviz/hosts/fallback";
import { currentPlatform } from "./platform.js";
import { CUT_SHORT, MAX_INPUT_MB } from "./process/stdio.js";
import { storageOnDisk } from "./state/storage.js";

/** A project's rules, ready to run. */
export interface Rules extends Pick<Engine, "root" | "plan" | "loadMode"> {
  /** The folder that holds the work folder, if that is not the project. */
  readonly stateRoot?: string;
}

/** The engine on this machine's disk, clock and programs, but for the ports that are given. */
export function liveEngine(given: Rules & Partial<Engine>): Engine {
  const ports = {
    host: claudeCode,
    platform: currentPlatform(),
    storage: storageOnDisk(given.stateRoot ?? given.root),
    now: () => Date.now(),
    run: startProgram,
    ...given,
  };
  return { ...ports, changes: changesOnDisk(ports) };
}

/** node:child_process alone adds a fifth to a hook's time, so only a call that runs a program loads it. */
export async function startProgram(argv: readonly string[], launch: Launch): Promise<RunResult> {
  return (await import("./process/run.js")).runProgram(argv, launch);
}

export interface Answer extends Reply {
  /** They tell the code cache what the event was about. */
  readonly codePaths?: string[];
}

/** From a host's payload to its reply. `args` are the launcher's, and name the host. */
export async function answer(input: string, given: Engine, args: readonly string[] = []): Promise<Answer> {
  const sent = parseFields(input.trimStart());
  if (!sent)
    return replyToUnreadable(input, input.endsWith(CUT_SHORT) ? `${MAX_INPUT_MB} MB` : undefined, args);
  const { host, payload } = await senderOf(sent, args, given.plan);
  const engine = host === given.host ? given : liveEngine({ ...given, host });
  const { events, reply } = await host.receive(payload, engine);

  const decisions: Decision[] = [];
  const codePaths: string[] = [];
  for (const event of events) {
    const { decision, outcome, effects } = await judge(event, engine);
    const action = "call" in event ? event.call.action?.kind : "";
    const programs = effects.shell?.programs.map(({ name, git }) => digestOf(git?.command ?? name)) ?? [];
    codePaths.push(`${args[1] ?? ""} ${event.kind} ${action} ${outcome.verdict}`, ...programs);
    decisions.push(decision);
    if (decision.block) break;
  }
  return { ...reply(merged(decisions)), codePaths };
}

function merged(decisions: readonly Decision[]): Decision {
  const joined = (part: keyof Decision): string | undefined =>
    decisions.flatMap((each) => each[part] || []).join("\n\n") || undefined;
  const block = joined("block");
  return { block, ask: block ? undefined : joined("ask"), note: joined("note"), warning: joined("warning") };
}
