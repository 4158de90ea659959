import { rmSync } from "node:fs";
import { join, posix } from "node:path";
import { ctimeOf, namesIn, once, uniqueBy } from "@nerviz/basics";
import { readRecord, saveRecord } from "@nerviz/basics/records";
import type { Journal, Tree } from "@nerviz/core/engine";
import { type Status, statusOf } from "@nerviz/git";
import { Authors } from "./authors.js";
import { type Baseline, takeBaseline } from "./baseline.js";
import { type EndedCall, forgetCall, LONGEST_CALL_MS, openCalls } from "./calls.js";
import { type Candidate, candidatesIn } from "./candidates.js";
import { type ChangedFile, callsWithPasses, isOwedTo } from "./changed-files.js";
import { namedElsewhere } from "./other-sessions.js";
import { gitIn, type Surroundings } from "./surroundings.js";
import {
  BASELINE_PREFIX,
  baselineFile,
  inheritedFile,
  readTurnLog,
  turnFolder,
  turnsFolder,
} from "./turn-folder.js";
import { type Copies, dropUnusedCopies, isCurrent } from "./versions.js";

/** A call with no end was interrupted or turned down. Only its first moments count as the agent's. */
const INTERRUPTED_CALL_MS = 5000;
const MOST_DIRTY = 1000;

/** One look at the disk. It asks git about each tree once. */
export class Survey {
  /** Why git could not be asked about a tree. */
  readonly failures: unknown[] = [];
  private readonly statuses = new Map<string, Promise<Status | undefined>>();

  constructor(
    private readonly journal: Journal,
    private readonly engine: Surroundings,
  ) {}

  /** Takes the tree's baseline. The project's own comes first in a turn, and takes over what the gates are still owed. */
  async begin(tree: Tree, isProject: boolean, gates: readonly string[], copies: Copies): Promise<void> {
    const turn = turnFolder(this.journal);
    const older = namesIn(turnsFolder(this.journal))
      .filter((name) => Number(name) < this.journal.state.turn.at)
      .sort((a, b) => Number(a) - Number(b))
      .map((name) => join(turnsFolder(this.journal), name));
    const last = older.at(-1);
    if (isProject && last) {
      const findings = (await this.changedFiles(last, this.unfinishedCalls()))
        .map((each) => ({
          ...each,
          deeds: each.deeds.filter((part) => gates.some((gate) => isOwedTo(gate, part))),
        }))
        .filter(({ deeds }) => deeds.length > 0);
      if (findings.length > 0) saveRecord(inheritedFile(turn), { findings });
    }
    const earlier = last === undefined ? undefined : readRecord<Baseline>(baselineFile(last, tree));
    const baseline = await takeBaseline(tree, await this.status(tree), earlier, copies);
    saveRecord(baselineFile(turn, tree), baseline);
    // The last turn stays, for a hook that is reading it just now.
    if (!isProject) return;
    for (const folder of older.slice(0, -1)) rmSync(folder, { recursive: true, force: true });
    dropUnusedCopies(this.journal.folder, [turn, ...(last ? [last] : [])], this.journal.state.turn.at);
  }

  /** What a turn has inherited, and then what it has changed. */
  async changedFiles(turn: string, unfinished: readonly EndedCall[] = []): Promise<ChangedFile[]> {
    const inherited = readRecord<{ findings: ChangedFile[] }>(inheritedFile(turn))?.findings ?? [];
    const calls = callsWithPasses([...readTurnLog(turn), ...unfinished.map((call) => ({ call }))], inherited);
    if (calls.length === 0) return inherited;
    const baselines = namesIn(turn)
      .filter((name) => name.startsWith(BASELINE_PREFIX) && name.endsWith(".json"))
      .map((name) => readRecord<Baseline>(join(turn, name)));
    if (baselines.includes(undefined)) this.failures.push("the turn's baseline is unreadable");

    const since = calls.reduce((first, { start }) => Math.min(first, start), Infinity);
    const foreign = once(() => namedElsewhere(this.journal.folder, since));
    const authors = new Authors(calls, (file) => foreign().get(file) ?? []);
    const folders = baselines.flatMap((baseline) => baseline?.tree.folder ?? []);
    const found = await Promise.all(
      baselines.map(async (baseline) =>
        (baseline ? await this.candidates(baseline, calls) : []).flatMap((candidate): ChangedFile[] => {
          const { absolutePath, before } = candidate;
          const folder = baseline?.tree.folder ?? "";
          const twins = folders.flatMap((other) =>
            other === folder ? [] : other + absolutePath.slice(folder.length),
          );
          const deeds = authors
            .of(candidate, twins)
            .map(({ call: { id, agent, scope, start, end, passedBy }, named }) => ({
              id,
              agent,
              scope,
              start,
              end,
              passedBy,
              named,
            }));
          return deeds.length > 0 && !isCurrent(before, absolutePath)
            ? [{ absolutePath, folder, before, deeds }]
            : [];
        }),
      ),
    );
    return [...inherited, ...found.flat()];
  }

  /** A deleted file is known by its folder. */
  async ctimesOfDirty(trees: readonly Tree[]): Promise<[file: string, ctime: number][]> {
    const files: string[] = [];
    for (const tree of uniqueBy(trees, ({ folder }) => folder))
      for (const { path } of (await this.status(tree))?.entries ?? []) files.push(`${tree.top}/${path}`);
    return files
      .slice(0, MOST_DIRTY)
      .map((file) => (ctimeOf(file) > 0 ? file : posix.dirname(file)))
      .map((path) => [path, ctimeOf(path)]);
  }

  private async candidates(baseline: Baseline, calls: readonly EndedCall[]): Promise<Candidate[]> {
    const { tree } = baseline;
    const status = await this.status(tree);
    if (status) return candidatesIn(baseline, status, gitIn(tree.folder, this.engine));
    // Latest first, so that the earliest version of each file is the one that is left.
    const named = calls.flatMap(({ writes }) => writes).reverse();
    const versions = new Map(named.map(({ absolutePath, before }) => [absolutePath, before]));
    return [...versions].flatMap(([absolutePath, before]) =>
      before && absolutePath.startsWith(`${tree.folder}/`) ? [{ absolutePath, before, explainedBy: [] }] : [],
    );
  }

  private status({ folder, top }: Tree): Promise<Status | undefined> {
    // A worktree may be gone by now.
    if (top === undefined || namesIn(folder).length === 0) return Promise.resolve(undefined);
    const status =
      this.statuses.get(folder) ??
      statusOf(gitIn(folder, this.engine), folder === top ? [] : ["."]).catch((error): undefined => {
        this.failures.push(error);
      });
    this.statuses.set(folder, status);
    return status;
  }

  /** An agent's call may still run, and will be logged again when it ends. The main thread's cannot. */
  private unfinishedCalls(): EndedCall[] {
    return openCalls(this.journal.folder).map((call) => {
      const end = call.start + (call.agent?.id === undefined ? INTERRUPTED_CALL_MS : LONGEST_CALL_MS);
      if (call.agent?.id === undefined || end < Date.now()) forgetCall(this.journal.folder, call);
      return { ...call, end };
    });
  }
}
