import { digestOf, parseFields } from "@nerviz/basics";
import { changesOnDisk } from "@nerviz/changes";
import type { RunResult } from "@nerviz/core";
import { type Engine, judge, type Launch, type Reply } from "@nerviz/core/engine";
import { claudeCode } from "@nerviz/hosts";
import { replyToUnreadable } from "@nerviz/hosts/fallback";
import { currentPlatform } from "./platform.js";
import { CUT_SHORT, MAX_INPUT_MB } from "./process/stdio.js";
import { storageOnDisk } from "./state/storage.js";

/** A project's rules, ready to run. */
export type Rules = Pick<Engine, "root" | "plan" | "loadMode">;

/** The engine on this machine's disk, clock and programs, but for the ports that are given. */
export function liveEngine(given: Rules & Partial<Engine>): Engine {
  const ports = {
    host: claudeCode,
    platform: currentPlatform(),
    storage: storageOnDisk(given.root),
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

/** From a host's payload to its reply. `codePaths` tell the code cache what the event was about. */
export async function answer(input: string, engine: Engine): Promise<Reply & { codePaths?: string[] }> {
  const { host } = engine;
  const payload = parseFields(input.trimStart());
  if (!payload) return replyToUnreadable(input, input.endsWith(CUT_SHORT) ? `${MAX_INPUT_MB} MB` : undefined);
  const event = host.read(payload, engine.root);
  if (!event) return host.reply(payload, {});

  const { decision, outcome, effects } = await judge(event, engine);
  const action = "call" in event ? event.call.action?.kind : "";
  const programs = effects.shell?.programs.map(({ name, git }) => digestOf(git?.command ?? name)) ?? [];
  return {
    ...host.reply(payload, decision),
    codePaths: [`${event.kind} ${action} ${outcome.verdict}`, ...programs],
  };
}
