import { attempt, digestOf } from "@nerviz/basics";
import type { ModeResult } from "../contract/context.js";
import { type Verdict, warn } from "../contract/verdicts.js";
import { summaryOf } from "../ports/host-event.js";
import { isRefusal } from "./answers.js";
import type { Scene } from "./scene.js";
import { breachesOf, refusalsIn, tally } from "./tally.js";

const CODE_LENGTH = 8;
const MAX_SUMMARY = 300;

/** Drops a block whose cause the user has accepted. Otherwise it tells them the cause, and how to accept it. */
export function unlessAccepted(verdict: Verdict, mode: string, scene: Scene): Verdict[] {
  const { event, journal } = scene;
  if (verdict.kind !== "block" || verdict.acceptable === undefined) return [verdict];
  const code = digestOf(event.session + verdict.acceptable).slice(0, CODE_LENGTH);
  const key = `accepted ${code}`;
  if (journal.useGrant(code)) {
    journal.record({ type: "count", key, per: "session" });
    tally("allowed", breachesOf(mode, [verdict]), scene);
  }
  if (journal.state.sessionCounts[key]) return [];
  attempt(() => journal.offer(code, verdict.acceptable?.slice(0, MAX_SUMMARY) ?? ""));
  return [verdict, warn(`Nerviz: ${verdict.acceptable}\nTo accept this: npx nerviz allow ${code}`)];
}

/** On a host that cannot ask the user, an ask becomes a block. */
export function withAsksAsBlocks(verdicts: readonly Verdict[], { engine }: Scene): readonly Verdict[] {
  return engine.host.canAsk
    ? verdicts
    : verdicts.map((each) => (each.kind === "ask" ? { ...each, kind: "block" } : each));
}

/** Lifts the refusals that a person has allowed, or else gives the code by which they can. */
export async function applyAllowance<Result extends ModeResult>(
  answered: readonly Result[],
  scene: Scene,
): Promise<{ judged: readonly Result[]; code?: string }> {
  const { event, journal, engine } = scene;
  const results = answered.map((result) => ({
    ...result,
    verdicts: withAsksAsBlocks(result.verdicts, scene),
  }));
  // What a mode only asks about, a person may always allow.
  const isAllowable = ({ mode }: Result): boolean =>
    engine.plan.modes.some(({ name, allowable }) => name === mode && allowable !== false) ||
    (!engine.host.canAsk &&
      answered.some((each) => each.mode === mode && each.verdicts.every(({ kind }) => kind !== "block")));
  const blockers = results.filter(({ verdicts }) => verdicts.some(({ kind }) => kind === "block"));
  if (event.kind !== "beforeTool" || blockers.length === 0 || !blockers.every(isAllowable))
    return { judged: results };

  const { tool, input, action } = event.call;
  // The model words a command's description anew each time.
  const essence = action?.kind === "shell" ? action.command : input;
  const code = digestOf(JSON.stringify([event.session, event.cwd, tool, essence])).slice(0, CODE_LENGTH);
  if (journal.useGrant(code)) {
    tally("allowed", refusalsIn(results.filter(isAllowable)), scene);
    const lifted = (result: Result): Result => ({
      ...result,
      verdicts: result.verdicts.filter((each) => !isRefusal(each)),
    });
    return { judged: results.map((result) => (isAllowable(result) ? lifted(result) : result)) };
  }
  try {
    const { maskSecrets } = await import("@nerviz/secrets");
    journal.offer(code, maskSecrets(summaryOf(event.call)).slice(0, MAX_SUMMARY));
    return { judged: results, code };
  } catch {
    // The refusal stands, with no code that could not work.
    return { judged: results };
  }
}
