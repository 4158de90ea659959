import { block, type ShellEvent, type Transcript, type Verdict, warn } from "@nerviz/core";
import type { ProofContext } from "./options.js";
import { predicts } from "./predicts.js";
import { runsIn } from "./runners/runs.js";

export const REFUSAL = "This command runs code, and you have not said in this turn what you expect.";
/** The client saves a message a little after it has started the message's call. */
const WAIT_MS = 1000;
const POLL_MS = 40;

/** A thread's last prediction, and the offset after it in the transcript. */
interface Made {
  readonly turn: number;
  readonly next: number;
}

export async function demandPrediction(
  shell: ShellEvent,
  context: ProofContext,
): Promise<Verdict<"block" | "warn"> | undefined> {
  const { actor, session, store } = context;
  const key = `predicted ${actor.agent?.id ?? ""}`;
  const made = store.get<Made>(key);
  // A subagent's turn is its task, which may outlast the user's prompt.
  if (made && (made.turn === session.turn || actor.agent?.id !== undefined)) return undefined;
  if ((await runsIn(shell, context)).length === 0) return undefined;

  const transcript = await context.transcript();
  const from = made && made.next <= transcript.size() ? made.next : 0;
  const next = await awaitPrediction(transcript, from, context);
  if (next === undefined && transcript.size() > 0) {
    return block(
      `${REFUSAL}\nFirst write "Prediction:" and the value, output or error that you expect. Then run it again.`,
      { rule: "prediction" },
    );
  }
  store.set(key, { turn: session.turn, next: next ?? 0 } satisfies Made);
  // With no transcript, nothing that the agent says could lift a refusal.
  return next === undefined
    ? warn("Nerviz: the session has no transcript, so code runs in this turn with no prediction checked.")
    : undefined;
}

/** The offset after the turn's prediction. Nothing shows that the transcript is complete, so a refusal waits it out. */
async function awaitPrediction(
  transcript: Transcript,
  from: number,
  context: ProofContext,
): Promise<number | undefined> {
  const deadline = Date.now() + Math.min(WAIT_MS, context.secondsLeft() * 500);
  let offset = from;
  let prediction: number | undefined;
  for (;;) {
    const isLastRead = Date.now() >= deadline;
    context.watched(() => {
      for (const entry of transcript.entries(offset)) {
        offset = entry.next;
        if (entry.kind === "prompt") prediction = undefined;
        if (entry.kind === "text" && predicts(entry.text)) prediction = entry.next;
      }
    });
    if (prediction !== undefined || isLastRead) return prediction;
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
