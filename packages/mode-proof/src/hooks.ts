import { firstOf } from "@nerviz/basics/wording";
import type { Finding } from "@nerviz/core";
import { block, type Change, describeFinding, type StopEvent, type Verdict, warn } from "@nerviz/core";
import { faultsOfAnswer } from "./answer.js";
import { isCode } from "./execution/code-files.js";
import { FORMATTING_CALLS } from "./execution/formatting.js";
import { judgeExecution } from "./execution/gate.js";
import { asksOfAnswer, type ProofContext } from "./options.js";
import { judgeOutput } from "./output/gate.js";
import { profileOf } from "./profile.js";
import { judgeTodo } from "./todo.js";

type StopVerdict = Verdict<"block" | "warn">;

/** Kept because a gate that has passed its changes sees them no more, while another may hold the turn open. */
interface Work {
  readonly turn: number;
  readonly agent?: string;
  readonly wroteCode: boolean;
}

export async function judgeStop(
  { answer, running }: StopEvent,
  changes: readonly Change[],
  context: ProofContext,
): Promise<StopVerdict[]> {
  const { options, actor } = context;
  const code = withoutFormatting(changes, context).filter(
    (change) => change.kind !== "deleted" && !change.setup && isCode(change, options),
  );
  const execution = options.execution ? await judgeExecution(code, context) : [];
  if (!options.todo && !asksOfAnswer(options)) return execution;

  const work = workSoFar(changes, code, context);
  // A subagent has a part of the work, and reports to its caller. A main thread that waits for one is not done.
  const isClosing = actor.agent?.id === undefined ? running.length === 0 : context.for !== undefined;
  if (!isClosing) return execution;
  const profile = await profileOf(context);
  const faults = [
    ...(work.some(({ wroteCode }) => wroteCode) ? faultsOfAnswer(answer, profile, context) : []),
    // Invented output needs no code behind it.
    ...(await judgeOutput(answer, profile.output, context)),
  ];
  return [...execution, ...(work.length > 0 ? judgeTodo(context) : []), ...verdictsOn(faults)];
}

function withoutFormatting(changes: readonly Change[], { store }: ProofContext): Change[] {
  const formatting = new Set(store.list<string>(FORMATTING_CALLS));
  return changes
    .map((change) => ({ ...change, authors: change.authors.filter(({ callId }) => !formatting.has(callId)) }))
    .filter(({ authors }) => authors.length > 0);
}

/** The whole turn's for the main thread, and its own for a subagent. */
function workSoFar(
  changes: readonly Change[],
  code: readonly Change[],
  { actor, session, store }: ProofContext,
): Work[] {
  const { turn } = session;
  const agent = actor.agent?.id;
  // What an interrupted turn left behind does not make a question into work.
  const isRecent = ({ authors }: Change): boolean =>
    agent !== undefined || authors.some(({ end }) => end > turn);
  if (changes.some(isRecent))
    store.append("work", { turn, agent, wroteCode: code.some(isRecent) } satisfies Work);
  return store
    .list<Work>("work")
    .filter((each) => each.turn === turn && (agent === undefined || each.agent === agent));
}

function verdictsOn(faults: readonly Finding[]): StopVerdict[] {
  const own = faults.filter(({ path }) => path === undefined).map(describeFinding);
  const ofSetup = faults
    .filter(({ path }) => path !== undefined)
    .map((fault) => warn(`Nerviz: ${describeFinding(fault)}`));
  if (own.length === 0) return ofSetup;
  const lines = [
    "Your closing answer lacks what this project requires:",
    ...firstOf(own, 20),
    "Give the whole answer again.",
  ];
  return [block(lines.join("\n"), { rule: "answer" }), ...ofSetup];
}
