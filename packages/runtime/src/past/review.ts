// A diff is put to each mode in the words that it knows: as a commit, as writes, or as a turn's changes.
import { isBinary } from "@nerviz/basics";
import type { Change, CommitEvent, CommitFile, Evidence } from "@nerviz/core";
import {
  actorIn,
  type Detail,
  type Engine,
  hasHook,
  judge,
  type ModePlan,
  ProjectPaths,
} from "@nerviz/core/engine";
import { type Breach, breachesIn } from "./breaches.js";
import { judgesOf, withChanges, withModes, withTexts } from "./stateless.js";

/** A mode's failures are counted by session, and three would switch it off. */
let sessions = 0;

export async function review(
  commit: CommitEvent,
  evidence: readonly Evidence[],
  engine: Engine,
): Promise<Breach[]> {
  const judges = judgesOf(evidence, engine);
  const others = judges.filter((mode) => !hasHook(mode, "beforeCommit"));
  const ofWrites = withModes(
    engine,
    others.filter((mode) => hasHook(mode, "beforeWrite", "beforeWrites")),
  );
  const ofStops = others.filter((mode) => hasHook(mode, "stop"));
  const breaches = await ask({ kind: "review", commit }, withModes(engine, judges));
  for (const file of ofWrites.plan.modes.length > 0 ? await commit.files() : [])
    breaches.push(...(await asWrite(file, ofWrites)));
  return ofStops.length > 0
    ? [...breaches, ...(await asTurn(await commit.files(), ofStops, engine))]
    : breaches;
}

async function ask(detail: Detail, engine: Engine, path?: string): Promise<Breach[]> {
  const origin = {
    session: `review ${sessions++}`,
    promptId: undefined,
    transcript: undefined,
    agent: undefined,
    cwd: engine.root,
  };
  return breachesIn((await judge({ ...origin, ...detail }, engine)).outcome, path);
}

/** Such a hook may refuse a file for what it held before, so it is asked about that too. */
async function asWrite(
  { path, absolutePath, kind, content, previous }: CommitFile,
  engine: Engine,
): Promise<Breach[]> {
  const [before, after] = [await previous(), await content()];
  const seeing = withTexts(engine, new Map([[absolutePath, before]]));
  const writing = (text: string | undefined): Promise<Breach[]> => {
    const file = {
      file: absolutePath,
      kind: kind === "deleted" ? "delete" : "write",
      contentAfter: () => text,
    } as const;
    return ask(
      { kind: "beforeTool", call: { id: "", tool: "", input: {}, action: { kind: "patch", files: [file] } } },
      seeing,
      path,
    );
  };
  const now = await writing(after === undefined || isBinary(after) ? undefined : after);
  if (now.length === 0 || before === undefined || after === undefined) return now;
  const known = new Set(before.split("\n"));
  const addedText = after
    .split("\n")
    .filter((line) => !known.has(line))
    .join("\n");
  const [old, byPath, inAdded, inBlank] = [
    await writing(before),
    await writing(undefined),
    await writing(addedText),
    await writing(""),
  ];
  const hasRule = (list: readonly Breach[], { mode, id }: Breach): boolean =>
    list.some((each) => each.mode === mode && each.id === id);
  return now.filter(
    (each) =>
      !isAmong(old, each) || hasRule(byPath, each) || (hasRule(inAdded, each) && !hasRule(inBlank, each)),
  );
}

/** Drops what a gate reports even with no change: that is about an agent's answer, and a diff has none. */
async function asTurn(
  files: readonly CommitFile[],
  modes: readonly ModePlan[],
  engine: Engine,
): Promise<Breach[]> {
  const actor = actorIn({ agents: [], steps: [] }, undefined, [], new ProjectPaths(engine));
  const authors = [{ actor, named: false, callId: "", start: 0, end: engine.now() }];
  const changes = files.map(
    ({ content: _, source: __, ...file }): Change => ({ ...file, authors, wasUncommitted: false }),
  );
  const texts = new Map<string, string | undefined>();
  for (const { absolutePath, content } of files) texts.set(absolutePath, await content());
  const stopping = (all: Change[]): Promise<Breach[]> =>
    ask(
      { kind: "stop", answer: "", wasHeld: false, running: [] },
      withChanges(withTexts(withModes(engine, modes), texts), all),
    );
  const [now, anyway] = [await stopping(changes), await stopping([])];
  return now.filter((each) => each.finding.rule === "mode-failed" || !isAmong(anyway, each));
}

/** Line numbers move. */
function isAmong(list: readonly Breach[], breach: Breach): boolean {
  const keyOf = ({ mode, id, finding }: Breach): string =>
    `${mode} ${id} ${finding.message.replace(/:\d+/g, "")}`;
  return list.some((each) => keyOf(each) === keyOf(breach));
}
