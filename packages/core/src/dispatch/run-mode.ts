import { messageOf } from "@nerviz/basics";
import type { Context, Outcome } from "../contract/context.js";
import type { Hooks } from "../contract/mode.js";
import { note, type Verdict, warn } from "../contract/verdicts.js";
import { Deadline } from "../deadline.js";
import { NotStarted } from "../ports/engine.js";
import { type ModePlan, verdictOf } from "../ports/plan.js";
import { checkAnswer } from "./answers.js";
import type { HookCall } from "./hook-calls.js";
import { projectContext } from "./project-context.js";
import type { Scene } from "./scene.js";
import { allowedFor } from "./tally.js";

export interface ModeRun {
  /** What it answered, up to its failure if it had one. */
  readonly verdicts: readonly Verdict[];
  readonly failure?: string;
  readonly keepsChanges?: boolean;
}

/** Calls one mode's hooks in turn, within its time limit. It never throws. */
export async function runMode(
  plan: ModePlan,
  calls: readonly HookCall[],
  scene: Scene,
  outcome: Outcome | undefined,
): Promise<ModeRun> {
  const { engine, event, journal, actor, paths, changes } = scene;
  const verdicts: Verdict[] = [];
  const programs = new Set<() => void>();
  const deadline = new Deadline(plan.timeoutSeconds);
  let keepsChanges = false;
  const context: Context = {
    ...projectContext(plan, engine, paths, {
      running: programs,
      watched: (work, seconds) => deadline.run(work, seconds),
    }),
    actor,
    session: {
      id: event.session,
      host: engine.host.id,
      turn: journal.state.turn.at,
      transcriptFile: event.transcript,
    },
    dryRun: engine.dryRun === true,
    outcome,
    store: journal.storeOf(plan.name, (key) =>
      verdicts.push(
        warn(`Nerviz: what mode \`${plan.name}\` had saved as "${key}" was unreadable, and is gone.`),
      ),
    ),
    changes: (only) => changes.owedTo(plan.name, only === "unnamed"),
    wasAllowed: allowedFor(plan.name, scene),
    isOn: (rule) => verdictOf(rule, plan) !== "off",
    keepChanges() {
      keepsChanges = true;
    },
    transcript: () => engine.host.openTranscript(event.transcript ?? "", event.agent?.id),
    secondsLeft: () => deadline.millisecondsLeft / 1000,
  };

  try {
    const { hooks, bounded } = await engine.loadMode(plan.name);
    const waiting = [...calls];
    const accept = (answer: unknown, { hook }: HookCall): void => {
      verdicts.push(...checkAnswer(answer, hook, plan.stage));
    };
    // Each watch costs a thread, so one covers all calls up to the first that returns a promise.
    const callUntilPromise = (): PromiseLike<void> | undefined => {
      for (let call = waiting.shift(); call; call = waiting.shift()) {
        const current = call;
        const answer = invoke(hooks, current, context);
        if (isPromise(answer)) return answer.then((settled) => accept(settled, current));
        accept(answer, current);
      }
      return undefined;
    };
    while (waiting.length > 0) {
      const pending = bounded ? callUntilPromise() : deadline.run(callUntilPromise);
      if (pending) await deadline.wait(pending);
    }
    return { verdicts, keepsChanges };
  } catch (error) {
    if (error instanceof NotStarted) return { verdicts: [...verdicts, note(error.message)] };
    return { verdicts: [...verdicts], failure: messageOf(error) };
  } finally {
    for (const end of programs) end();
  }
}

function invoke(hooks: Hooks, { hook, event }: HookCall, context: Context): unknown {
  return (hooks[hook] as (event: HookCall["event"], context: Context) => unknown).call(hooks, event, context);
}

function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}
