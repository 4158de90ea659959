// What a mode's answer comes to once its level, its rules' own verdicts, its failures and its block budget are counted in.
import { ask, type Verdict, warn } from "../contract/verdicts.js";
import { type ModePlan, verdictOf } from "../ports/plan.js";
import { threadKey } from "../ports/state.js";
import { unlessAccepted } from "./allowance.js";
import { isRefusal } from "./answers.js";
import type { ModeRun } from "./run-mode.js";
import type { Scene } from "./scene.js";
import { breachesOf, tally } from "./tally.js";

const MAX_FAILURES = 3;

export function settle(mode: ModePlan, { verdicts, failure }: ModeRun, scene: Scene): Verdict[] {
  const graded = verdicts.flatMap((each) => byItsRule(each, mode, scene));
  const warned = graded.filter(({ kind, rule }) => kind === "warn" && rule !== undefined);
  tally("warned", breachesOf(mode.name, warned), scene);
  const answered = graded.flatMap((each) => unlessAccepted(each, mode.name, scene));
  return [
    ...withinBudget(answered, mode, scene),
    ...(failure === undefined ? [] : failed(mode, failure, scene)),
  ];
}

export function isOffAfterFailures(mode: ModePlan, scene: Scene): boolean {
  return (scene.journal.state.sessionCounts[failureKey(mode, scene)] ?? 0) >= MAX_FAILURES;
}

export function offWarning({ name }: ModePlan): Verdict {
  return warn(
    `Nerviz: mode \`${name}\` failed ${MAX_FAILURES} times and is off. It comes back in a new session, or once its code or the config changes.`,
  );
}

/** Counted for each plan, so that mending the mode brings it back at once. */
function failureKey({ name }: ModePlan, { engine }: Scene): string {
  return `failed ${name} ${engine.plan.id}`;
}

function byItsRule(given: Verdict, mode: ModePlan, { event }: Scene): Verdict[] {
  const { kind, rule = mode.name, findings } = given;
  const wanted = verdictOf(given.rule, mode);
  if (wanted === "off") return [];
  if (kind === "note") return [given];
  const isShown = given.rule === undefined || given.text.includes(`[${rule}]`);
  const text = isShown ? given.text : given.text.replace(/$/m, () => ` [${rule}]`);
  if (!isRefusal(given)) return [{ ...given, text }];
  const asks =
    kind === "ask" || (wanted === "ask" && (event.kind === "beforeTool" || event.kind === "review"));
  if (mode.level !== "warn" && wanted !== "warn") return [{ ...given, kind: asks ? "ask" : "block", text }];
  const who = mode.level === "warn" ? `mode \`${mode.name}\`` : `rule \`${rule}\``;
  const would = asks ? "asked about" : "refused";
  return [warn(`Nerviz: ${who} is set to warn, and would have ${would} this:\n${text}`, { rule, findings })];
}

function failed(mode: ModePlan, failure: string, scene: Scene): Verdict[] {
  scene.journal.record({ type: "count", key: failureKey(mode, scene), per: "session" });
  const text = `Nerviz: mode \`${mode.name}\` failed, so its rules were not checked: ${failure}`;
  const couldRefuse = scene.event.kind === "beforeTool" && mode.stage !== "observe" && mode.level === "block";
  return [
    ...(couldRefuse ? [ask(text)] : []),
    warn(text),
    ...(isOffAfterFailures(mode, scene) ? [offWarning(mode)] : []),
  ];
}

/** A gate holds an actor's stop a few times in a turn, and then lets go: it must never be a trap. */
function withinBudget(verdicts: readonly Verdict[], mode: ModePlan, scene: Scene): readonly Verdict[] {
  const { event, journal } = scene;
  if (event.kind !== "stop" && event.kind !== "agentStop") return verdicts;
  if (!verdicts.some(isRefusal)) return verdicts;
  const key = `blocked ${mode.name} ${threadKey(event.agent?.id)}`;
  const blocks = journal.state.turnCounts[key] ?? 0;
  if (blocks < mode.maxBlocks) {
    journal.record({ type: "count", key, per: "turn" });
    // With no way to keep count, the host's own flag allows a single block.
    if (!(journal.saveError && event.wasHeld)) return verdicts;
  }
  tally("let-go", breachesOf(mode.name, verdicts.filter(isRefusal)), scene);
  const who = event.kind === "stop" ? "the turn end" : `agent \`${event.agent?.type}\` stop`;
  return verdicts.map((each) =>
    isRefusal(each)
      ? warn(`Nerviz: mode \`${mode.name}\` let ${who}, but this still fails:\n${each.text}`, {
          rule: each.rule,
        })
      : each,
  );
}
