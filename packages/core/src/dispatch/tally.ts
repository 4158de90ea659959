// How often each rule refuses, and what a person then lets through.
import { attempt, once } from "@nerviz/basics";
import type { Context, ModeResult } from "../contract/context.js";
import type { RuleEvent } from "../contract/rules.js";
import type { Verdict } from "../contract/verdicts.js";
import { PROBE_SESSION, TALLY } from "../ports/storage.js";
import { isRefusal } from "./answers.js";
import type { Scene } from "./scene.js";

/** All that is kept of a verdict. */
interface Breach extends Pick<RuleEvent, "mode" | "rule"> {
  readonly fingerprints: readonly string[];
}

/** A verdict that names no rule counts under its mode's name. */
export function breachesOf(mode: string, verdicts: readonly Verdict[]): Breach[] {
  return verdicts.map(({ rule = mode, findings = [] }) => ({
    mode,
    rule,
    fingerprints: findings.flatMap(({ fingerprint }) => fingerprint ?? []),
  }));
}

export function refusalsIn(results: readonly ModeResult[]): Breach[] {
  return results.flatMap(({ mode, verdicts }) =>
    mode === "core" ? [] : breachesOf(mode, verdicts.filter(isRefusal)),
  );
}

/** Each rule counts once. State that cannot be saved has a warning of its own. */
export function tally(
  what: RuleEvent["what"],
  breaches: readonly Breach[],
  { event, engine: { storage, now } }: Scene,
): void {
  if (event.session.startsWith(PROBE_SESSION)) return;
  attempt(() => {
    for (const { mode, rule } of new Map(
      breaches.map((each) => [`${each.mode} ${each.rule}`, each]),
    ).values())
      storage.logOf(TALLY.folder, TALLY.events).append({ at: now(), mode, rule, what } satisfies RuleEvent);
    for (const breach of what === "allowed" ? breaches : [])
      if (breach.fingerprints.length > 0) storage.logOf(TALLY.folder, TALLY.allowed).append(breach);
  });
}

export function allowedFor(mode: string, { engine: { storage } }: Scene): Context["wasAllowed"] {
  const allowed = once(() => {
    const records = attempt(() => storage.logOf(TALLY.folder, TALLY.allowed).read<Breach>().records) ?? [];
    return new Set(records.flatMap((each) => (each.mode === mode ? each.fingerprints : [])));
  });
  return ({ fingerprint }) => fingerprint !== undefined && allowed().has(fingerprint);
}

/** No event tells of the user's answer to a question, but the call ends only after a yes. */
export function noteQuestion(results: readonly ModeResult[], { event, journal }: Scene): void {
  if (event.kind !== "beforeTool") return;
  const key = `asked ${event.call.id}`;
  attempt(() => journal.storeOf("core", () => {}).set(key, refusalsIn(results)));
  journal.record({ type: "count", key, per: "turn" });
}

export function noteConsent(scene: Scene): void {
  const { event, journal } = scene;
  const key = event.kind === "afterTool" ? `asked ${event.call.id}` : "";
  if (journal.state.turnCounts[key])
    tally("allowed", journal.storeOf("core", () => {}).get<Breach[]>(key) ?? [], scene);
}
