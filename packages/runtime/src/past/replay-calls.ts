import { digestOf, isWithin, textOf } from "@nerviz/basics";
import type { Transcript, TranscriptEntry } from "@nerviz/core";
import {
  type Engine,
  type HostEvent,
  judge,
  PLAIN_RESULT,
  ProjectPaths,
  summaryOf,
  type ToolAction,
  type ToolCall,
} from "@nerviz/core/engine";
import { folderOfRecording } from "@nerviz/hosts/setup";
import { askGit } from "../ask-git.js";
import { breachesIn } from "./breaches.js";
import { Score } from "./score.js";
import { judgesOf, withModes, withStatelessEngine, withTexts } from "./stateless.js";

const EVIDENCE = ["call"] as const;

interface Replay {
  readonly engine: Engine;
  readonly score: Score;
  /** A resumed session repeats its calls, and so does a host that saves a message again. */
  readonly seen: Set<string>;
  readonly session: string;
  /** Turns the paths of the machine that recorded it into this project's. */
  here(text: string): string;
}

export function replayCalls(
  files: readonly string[],
  given: Engine,
  progress: (text: string) => void,
): Promise<Score> {
  return withStatelessEngine(
    { ...withModes(given, judgesOf(EVIDENCE, given)), run: askGit, dryRun: true },
    async (engine) => {
      const [score, seen] = [new Score(EVIDENCE, given), new Set<string>()];
      for (const [index, file] of files.entries()) {
        const folder = folderOfRecording(file);
        const isForeign = folder !== undefined && folder.length > 1 && !isWithin(engine.root, folder);
        const here = (text: string): string =>
          isForeign ? text.replaceAll(folder, () => engine.root) : text;
        const replay = { engine, score, seen, session: file, here };
        const main = await engine.host.openTranscript(file);
        const onCall = (): void =>
          progress(`Conversation ${index + 1} of ${files.length}, call ${score.total}`);
        await replayThread(main, undefined, replay, onCall);
        for (const agent of main.agents())
          await replayThread(
            agent,
            { type: agent.type ?? "agent" },
            { ...replay, session: `${file} ${agent.id}` },
            onCall,
          );
      }
      return score;
    },
  );
}

async function replayThread(
  transcript: Transcript,
  agent: HostEvent["agent"],
  replay: Replay,
  onCall: () => void,
): Promise<void> {
  const { engine, score, seen, session, here } = replay;
  const origin = { session, agent, promptId: undefined, transcript: undefined, cwd: engine.root };
  const paths = new ProjectPaths(engine);
  for (const entry of transcript.entries()) {
    if (entry.kind === "prompt" && !agent)
      await judge({ ...origin, kind: "prompt", text: entry.text, skill: entry.skill }, engine);
    if (
      entry.kind !== "call" ||
      seen.size === seen.add(digestOf(entry.id + JSON.stringify(entry.input))).size
    )
      continue;
    onCall();
    const [call, cwd] = [callOf(entry, here), entry.cwd ? here(entry.cwd) : engine.root];
    // The file as it was is gone. An edit quotes the part that it replaces, and any other write counts as a new file.
    const texts = filesOf(call.action).map(
      (file) => [paths.locate(file, cwd).absolutePath, textOf(call.input.old_string)] as const,
    );
    const { outcome } = await judge(
      { ...origin, cwd, kind: "beforeTool", call },
      withTexts(engine, new Map(texts)),
    );
    score.add(
      breachesIn(outcome),
      () =>
        `${entry.at ? `${new Date(entry.at).toISOString().slice(0, 10)} ` : ""}${summaryOf(call).replaceAll(`${engine.root}/`, "")}`,
    );
    // A skill's phase opens when its call returns.
    if (call.action?.kind === "skill")
      await judge({ ...origin, kind: "afterTool", call, result: PLAIN_RESULT }, engine);
  }
}

function callOf(
  { id, tool, input, action: recorded }: TranscriptEntry & { kind: "call" },
  here: Replay["here"],
): ToolCall {
  // A reader of transcripts gives the host's whole action, of which the contract shows a part.
  const action = recorded as ToolAction | undefined;
  if (action?.kind === "shell")
    return { id, tool, input, action: { ...action, command: here(action.command) } };
  if (action?.kind === "patch")
    return {
      id,
      tool,
      input,
      action: { ...action, files: action.files.map((each) => ({ ...each, file: here(each.file) })) },
    };
  return {
    id,
    tool,
    input,
    action: action && "file" in action ? { ...action, file: here(action.file) } : action,
  };
}

function filesOf(action: ToolAction | undefined): string[] {
  if (action?.kind === "patch") return action.files.map(({ file }) => file);
  return action?.kind === "write" ? [action.file] : [];
}
