// What a mode's answer comes to once its level, its failures and its block budget are counted in.
import { ask, type Verdict, warn } from "../contract/verdicts.js";
import type { ModePlan } from "../ports/plan.js";
import { threadKey } from "../ports/state.js";
import { unlessAccepted } from "./allowance.js";
import { isRefusal } from "./answers.js";
import type { ModeRun } from "./run-mode.js";
import type { Scene } from "./scene.js";

const MAX_FAILURES = 3;

export function settle(mode: ModePlan, { verdicts, failure }: ModeRun, scene: Scene): Verdict[] {
  const answered =
    mode.level === "warn"
      ? verdicts.map((each) => softened(each, mode))
      : verdicts.flatMap((each) => unlessAccepted(each, scene));
  return [
    ...withinBudget(answered, mode, scene),
    ...(failure === undefined ? [] : failed(mode, failure, scene)),
  ];
}

export function isBenched(mode: ModePlan, scene: Scene): boolean {
  return (scene.journal.state.sessionCounts[failureKey(mode, scene)] ?? 0) >= MAX_FAILURES;
}

export function benchedWarning({ name }: ModePlan): Verdict {
  return warn(
    `Nerviz: mode \`${name}\` failed ${MAX_FAILURES} times and is off. It comes back in a new session, or once its code or the config changes.`,
  );
}

/** Counted for each plan, so that mending the mode brings it back at once. */
function failureKey({ name }: ModePlan, { engine }: Scene): string {
  return `failed ${name} ${engine.plan.id}`;
}

function softened(verdict: Verdict, { name }: ModePlan): Verdict {
  if (!isRefusal(verdict)) return verdict;
  const would = verdict.kind === "block" ? "refused" : "asked about";
  return warn(`Nerviz: mode \`${name}\` is set to warn, and would have ${would} this:\n${verdict.text}`);
}

function failed(mode: ModePlan, failure: string, scene: Scene): Verdict[] {
  scene.journal.record({ type: "count", key: failureKey(mode, scene), per: "session" });
  const text = `Nerviz: mode \`${mode.name}\` failed, so its rules were not checked: ${failure}`;
  const couldRefuse = scene.event.kind === "beforeTool" && mode.stage !== "observe" && mode.level === "block";
  return [
    ...(couldRefuse ? [ask(text)] : []),
    warn(text),
    ...(isBenched(mode, scene) ? [benchedWarning(mode)] : []),
  ];
}

/** A gate holds an actor's stop a few times in a turn, and then lets go: it must never be a trap. */
function withinBudget(
  verdicts: readonly Verdict[],
  mode: ModePlan,
  { event, journal }: Scene,
): readonly Verdict[] {
  if (event.kind !== "stop" && event.kind !== "agentStop") return verdicts;
  if (!verdicts.some(isRefusal)) return verdicts;
  const key = `blocked ${mode.name} ${threadKey(event.agent?.id)}`;
  const blocks = journal.state.turnCounts[key] ?? 0;
  if (blocks < mode.maxBlocks) {
    journal.record({ type: "count", key, per: "turn" });
    // With no way to keep count, the host's own flag allows a single block.
    if (!(journal.saveError && event.wasHeld)) return verdicts;
  }
  const who = event.kind === "stop" ? "the turn end" : `agent \`${event.agent?.type}\` stop`;
  return verdicts.map((each) =>
    isRefusal(each)
      ? warn(`Nerviz: mode \`${mode.name}\` let ${who}, but this still fails:\n${each.text}`)
      : each,
  );
}
