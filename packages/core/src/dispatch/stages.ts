import { matchesWildcard } from "@nerviz/basics";
import type { ModeResult, Outcome } from "../contract/context.js";
import type { Stage } from "../contract/mode.js";
import type { ModePlan } from "../ports/plan.js";
import { applyAllowance } from "./allowance.js";
import { isRefusal } from "./answers.js";
import { isOffAfterFailures, settle } from "./consequences.js";
import { type HookCall, hookCallsFor, objectionsTo } from "./hook-calls.js";
import { runMode } from "./run-mode.js";
import type { Scene } from "./scene.js";
import { setupVerdicts } from "./setup-verdicts.js";
import { noteConsent, noteQuestion, refusalsIn, tally } from "./tally.js";

interface Job {
  readonly mode: ModePlan;
  readonly calls: readonly HookCall[];
}

interface JobResult extends ModeResult {
  /** At a stop: the mode has neither passed its changes nor let them go. */
  readonly holdsChanges?: boolean;
}

export interface Dispatched extends Outcome {
  readonly results: readonly JobResult[];
  /** By which a person can let the refused call through. */
  readonly code?: string;
}

/** Fixes run one by one, judges side by side, and observers last, with the outcome before them. */
export async function dispatch(scene: Scene): Promise<Dispatched> {
  noteConsent(scene);
  const calls = hookCallsFor(scene);
  const jobs = jobsFor(calls, scene);
  const inStage = (stage: Stage, all = jobs): Job[] => all.filter(({ mode }) => mode.stage === stage);
  const results: JobResult[] = [coreResult(scene)];

  for (const job of inStage("fix")) results.push(await runJob(job, scene));
  if (results.length > 1 && scene.event.kind === "afterTool") await scene.changes.extendCall();
  results.push(...(await Promise.all(inStage("judge").map((job) => runJob(job, scene)))));
  const { judged, code } = await applyAllowance(results, scene);
  const outcome = outcomeOf(judged);
  tally("refused", refusalsIn(judged), scene);
  if (outcome.verdict === "ask") noteQuestion(judged, scene);
  const isOpposed = judged.some(({ verdicts }) => verdicts.some(({ kind }) => kind !== "note"));
  const observers = inStage("observe", isOpposed ? jobsFor([...calls, ...objectionsTo(scene)], scene) : jobs);
  const observed = await Promise.all(observers.map((job) => runJob(job, scene, outcome)));
  return { verdict: outcome.verdict, results: [...judged, ...observed], code };
}

function coreResult(scene: Scene): JobResult {
  return { mode: "core", verdicts: setupVerdicts(scene), milliseconds: 0 };
}

function jobsFor(calls: readonly HookCall[], scene: Scene): Job[] {
  return scene.engine.plan.modes
    .filter((mode) => (!mode.for || scene.actor.is(mode.for)) && !isOffAfterFailures(mode, scene))
    .map((mode) => ({ mode, calls: calls.filter((call) => wants(mode, call)) }))
    .filter((job) => job.calls.length > 0);
}

function wants(mode: ModePlan, call: HookCall): boolean {
  if (!mode.hooks.includes(call.hook)) return false;
  return call.hook === "beforeTool" || call.hook === "afterTool"
    ? mode.tools.some((name) => matchesWildcard(call.event.tool, name))
    : true;
}

async function runJob({ mode, calls }: Job, scene: Scene, outcome?: Outcome): Promise<JobResult> {
  const start = scene.engine.now();
  const run = await runMode(mode, calls, scene, outcome);
  const verdicts = settle(mode, run, scene);
  const holdsChanges = run.keepsChanges || run.failure !== undefined || verdicts.some(isRefusal);
  return {
    mode: mode.name,
    verdicts,
    milliseconds: scene.engine.now() - start,
    holdsChanges,
    failure: run.failure,
  };
}

function outcomeOf(results: readonly ModeResult[]): Outcome {
  const kinds = results.flatMap(({ verdicts }) => verdicts.map(({ kind }) => kind));
  return { verdict: (["block", "ask"] as const).find((kind) => kinds.includes(kind)) ?? "pass", results };
}
