import { block, type Change, describeFinding, type StopEvent, type Verdict, warn } from "@nerviz/core";
import { faultsOfAnswer } from "./answer.js";
import { isCode } from "./execution/code-files.js";
import { FORMATTING_CALLS } from "./execution/formatting.js";
import { judgeExecution } from "./execution/gate.js";
import type { ProofContext } from "./options.js";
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
  if (!options.todo && !options.cite && options.sections.length === 0) return execution;

  const work = workSoFar(changes, code, context);
  // A subagent has a part of the work, and reports to its caller. A main thread that waits for one is not done.
  const isClosing = actor.agent?.id === undefined ? running.length === 0 : context.for !== undefined;
  if (!isClosing || work.length === 0) return execution;
  const wroteCode = work.some((each) => each.wroteCode);
  return [...execution, ...judgeTodo(context), ...(wroteCode ? judgeAnswer(answer, context) : [])];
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

function judgeAnswer(answer: string, context: ProofContext): StopVerdict[] {
  const faults = faultsOfAnswer(answer, context);
  const own = faults.filter(({ path }) => path === undefined).map(describeFinding);
  const ofSetup = faults
    .filter(({ path }) => path !== undefined)
    .map((fault) => warn(`Nerviz: ${describeFinding(fault)}`));
  if (own.length === 0) return ofSetup;
  const lines = [
    "Code was written, and the closing answer does not show the proof.",
    ...own,
    "Give the whole answer again.",
  ];
  return [block(lines.join("\n"), { rule: "answer" }), ...ofSetup];
}
