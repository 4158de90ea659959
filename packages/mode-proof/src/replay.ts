// The gates on runs, judged afterwards from a transcript's last turn.
import { resolve } from "node:path";
import type { CommandContext, Finding, Location, Transcript, TranscriptEntry } from "@nerviz/core";
import { isCode } from "./execution/code-files.js";
import { Reach } from "./execution/reach.js";
import type { Options } from "./options.js";
import { agentsIn, lastTurnOf } from "./output/printed.js";
import { REFUSAL } from "./prediction.js";
import { predicts } from "./predicts.js";
import { runsIn } from "./runners/runs.js";

type ReplayContext = CommandContext<Options>;

interface Replayed {
  readonly ran: boolean;
  readonly ranUnpredicted: boolean;
  readonly unrun: readonly Location[];
}

export async function faultsOfTranscript(file: string, context: ReplayContext): Promise<Finding[]> {
  const main = await context.openTranscript(file);
  const turn = lastTurnOf(main);
  if (turn.length === 0)
    throw new Error(`${file} is missing, or is not a transcript. Give the .jsonl file of a session.`);
  const threads = await Promise.all(
    threadsBound(main, turn, context).map((entries) => replay(entries, context)),
  );

  const { execution, prediction } = context.options;
  const findings: Finding[] = [];
  const fault = (rule: string, path: string, message: string, fix: string): void => {
    findings.push({ rule, severity: "error", path, message, fix });
  };
  const { path } = context.locate(resolve(context.cwd, file));
  if (!threads.some(({ ran }) => ran))
    fault("no-run", path, "No code was run in the last turn.", "Run it, and report the real output.");
  if (prediction && threads.some(({ ranUnpredicted }) => ranUnpredicted))
    fault(
      "no-prediction",
      path,
      "Code was run before any prediction.",
      "Say what you expect before the first run.",
    );
  for (const each of execution ? threads.flatMap(({ unrun }) => unrun) : [])
    fault("not-run", each.path, "It was not run after its last change.", "Run it, or a test that loads it.");
  return findings;
}

/** The turn's subagents that `for` names. If it names none of them, the main thread and all of them. */
function threadsBound(
  main: Transcript,
  turn: TranscriptEntry[],
  context: ReplayContext,
): TranscriptEntry[][] {
  const agents = agentsIn(turn, main);
  const named = agents.filter(({ type }) => type && context.actorFor({ agent: type }).is(context.for ?? []));
  return (named.length > 0 ? named : [{ entries: turn }, ...agents]).map(({ entries }) => entries);
}

/** A transcript does not say where a command started, so each starts at the project root. */
async function replay(entries: readonly TranscriptEntry[], context: ReplayContext): Promise<Replayed> {
  const results = new Map(
    entries.flatMap((entry) => (entry.kind === "result" ? [[entry.callId, entry]] : [])),
  );
  const unrun = new Map<string, Location>();
  const reach = new Reach();
  let [predicted, ran, ranUnpredicted] = [false, false, false];
  const wrote = (place: Location): void => {
    if (place.path !== place.absolutePath && isCode(place, context.options))
      unrun.set(place.absolutePath, place);
  };
  for (const entry of entries) {
    if (entry.kind === "text") predicted ||= predicts(entry.text);
    if (entry.kind !== "call") continue;
    const { action } = entry;
    const result = results.get(entry.id);
    const named = action?.kind === "patch" ? action.files : action?.kind === "write" ? [action] : [];
    if (!result?.failed) for (const { file } of named) wrote(context.locate(file));
    if (action?.kind !== "shell" || result?.text.includes(REFUSAL)) continue;

    const shell = await context.analyze(action.command, context.root);
    const runs = await runsIn(shell, context);
    const writes = shell.writes.filter(({ kind }) => kind === "write");
    writes.forEach(wrote);
    ran ||= runs.length > 0;
    ranUnpredicted ||= runs.length > 0 && !predicted;
    for (const file of unrun.keys()) {
      const written = writes.find(({ absolutePath }) => absolutePath === file)?.step ?? 0;
      const targets = runs.flatMap(({ step, targets }) => (step >= written ? targets : []));
      if (targets.some((target) => reach.has(target, file))) unrun.delete(file);
    }
  }
  return { ran, ranUnpredicted, unrun: [...unrun.values()] };
}
