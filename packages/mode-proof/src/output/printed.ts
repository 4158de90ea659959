import type { ProjectContext, Transcript, TranscriptEntry } from "@nerviz/core";
import { mayRunCode } from "../runners/names.js";

export function lastTurnOf(transcript: Transcript): TranscriptEntry[] {
  let turn: TranscriptEntry[] = [];
  for (const entry of transcript.entries()) {
    if (entry.kind === "prompt") turn = [entry];
    else if (entry.kind !== "other") turn.push(entry);
  }
  return turn;
}

/** The subagents that were at work in a turn of the main thread. */
export function agentsIn(
  turn: readonly TranscriptEntry[],
  main: Transcript,
): { type: string | undefined; entries: TranscriptEntry[] }[] {
  return main
    .agents()
    .map((agent) => ({ type: agent.type, entries: lastTurnOf(agent) }))
    .filter(({ entries }) => (entries.at(-1)?.at ?? Number.POSITIVE_INFINITY) >= (turn[0]?.at ?? 0));
}

/** What the commands of the last turn printed, those of its subagents included. */
export async function printedIn(
  transcript: Transcript,
  { analyze, root }: ProjectContext,
): Promise<string[]> {
  const turn = lastTurnOf(transcript);
  const entries = [turn, ...agentsIn(turn, transcript).map((agent) => agent.entries)].flat();
  const commands = new Map(
    entries.flatMap((entry) =>
      entry.kind === "call" && entry.action?.kind === "shell" ? [[entry.id, entry.action.command]] : [],
    ),
  );
  const printed: string[] = [];
  for (const entry of entries) {
    const command = entry.kind === "result" ? commands.get(entry.callId) : undefined;
    if (entry.kind !== "result" || command === undefined) continue;
    // What `echo` was told to say is no result.
    const runs = (await analyze(command, root)).programs.some(mayRunCode);
    printed.push(...entry.text.split("\n").filter((line) => runs || !command.includes(line.trim())));
  }
  return printed;
}
