import { basename } from "node:path";
import type { Report, Transcript } from "@nerviz/core";
import { publish } from "../ledger/publish.js";
import { fold, newStep } from "../record/fold.js";
import { factReader } from "../record/replay.js";
import { emptyState, type LiveRun } from "../record/state.js";
import { readTranscripts } from "../record/transcripts.js";
import { newRun, noDetails, runId } from "../run.js";
import { exact, money } from "../views/format.js";
import { spentBy } from "../views/priced.js";
import { tokensOf } from "../views/totals.js";
import { type Context, historyOf } from "./history.js";

const NAME = "genesis";

export async function genesis(context: Context): Promise<Report> {
  const file = context.operands[0] ?? context.wrongUsage("Name the transcript: nerviz audit genesis <file>");
  const transcript = await context.openTranscript(file);
  const opening = openingOf(transcript);
  if (!opening)
    throw new Error(
      `${file} is missing, or holds no reply of the model. Transcripts are the .jsonl files under ~/.claude/projects.`,
    );

  // By its first reply too, since a copy of the file may have any name.
  const id = runId(opening.start, NAME, opening.replyId.slice(-8));
  const session = basename(file, ".jsonl");
  const { runs, prices } = await historyOf(context, { withPrompts: false });
  const known = runs.find((run) => run.id === id || (run.session === session && run.origin !== "genesis"));
  if (known) return { text: `That transcript is in the ledger already, as ${known.id}. Nothing was added.` };

  const start = opening.start - 1;
  const run = newRun(newStep("skill", NAME, start), { id, session, origin: "genesis", start });
  const live: LiveRun = { run, details: noDetails(), offset: 0, keys: [] };
  const state = { ...emptyState(session), runs: [live] };
  const factOf = factReader(live, context);
  readTranscripts(state, transcript, {
    onEntry(entry, agentId, at) {
      for (const content of factOf(entry, agentId)) fold(state, { ...content, agentId, at });
    },
  });
  fold(state, { type: "end", at: run.end });
  publish(run, live.details, context);
  const spent = spentBy(run, prices);
  return { text: `Added ${id}: ${money(spent.costUsd)} for ${exact(tokensOf(spent))} tokens.` };
}

function openingOf(transcript: Transcript): { start: number; replyId: string } | undefined {
  let start: number | undefined;
  for (const entry of transcript.entries()) {
    start ??= entry.at;
    if (entry.kind === "message") return { start: start ?? 0, replyId: entry.id };
  }
  return undefined;
}
