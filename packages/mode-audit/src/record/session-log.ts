// A flush needs no lock. The state is a function of how much has been read, so whichever of two flushes saves
// last, the next one reads on from there and comes to the same runs.

import { parseVersioned, readText, writeAtomically } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import { publish } from "../ledger/publish.js";
import type { Options } from "../options.js";
import { isPlain } from "../run.js";
import { type Fact, sessionFile } from "./facts.js";
import { fold } from "./fold.js";
import { emptyState, type LiveRun, openRun, type State } from "./state.js";
import { readTranscripts } from "./transcripts.js";

const STATE_VERSION = 1;
const KEPT_RUNS = 3;
const MAX_RUNS = 16;

/** One session's facts, and how far they have gone into the ledger. */
export class SessionLog {
  readonly isNew: boolean;
  private readonly state: State;
  private readonly published: ReadonlyMap<LiveRun, string>;
  private readonly stateFile: string;

  constructor(
    private readonly context: ProjectContext<Options>,
    private readonly session: string,
    transcript?: string,
  ) {
    this.stateFile = sessionFile(context, session, "json");
    const saved = parseVersioned<{ state?: State }>(readText(this.stateFile), STATE_VERSION)?.state;
    this.isNew = saved === undefined;
    this.state = saved ?? emptyState(session);
    this.published = new Map(this.state.runs.map((live) => [live, contentOf(live)]));
    this.readFacts();
    // No prompt has named it if the mode was switched on in the middle of a turn.
    if (transcript) this.state.turn = { ...this.state.turn, transcript };
  }

  get hasRuns(): boolean {
    return this.state.runs.length > 0;
  }

  get isAtWork(): boolean {
    return openRun(this.state) !== undefined || this.state.runs.some(hasRunningAgent);
  }

  /** A run is in the ledger from its start, in case the client is killed. Its nodes wait for the stop. */
  async flushIfOpened(): Promise<void> {
    if (this.state.runs.some(({ run }) => run.revision === 0 && !isPlain(run))) await this.flush();
  }

  close(): Promise<void> {
    fold(this.state, { type: "end", at: Date.now() });
    return this.flush();
  }

  async flush(readingMs?: number): Promise<void> {
    const { state, context } = this;
    this.readFacts();
    if (this.hasRuns && state.turn.transcript) {
      const until = readingMs === undefined ? undefined : Date.now() + readingMs;
      readTranscripts(state, await context.openTranscript(state.turn.transcript), { until });
    }
    const read = state.cursors.reduce(
      (sum, { offset }) => sum + offset,
      state.factsOffset + state.hostOffset,
    );
    for (const live of state.runs) {
      const earlier = live.run.revision > 0 ? this.published.get(live) : undefined;
      // A turn that has only begun may yet turn out to be a skill's.
      const isBlank = isPlain(live.run) && live.run.end === live.run.start;
      if (isBlank || contentOf(live) === earlier) continue;
      live.run.revision = Math.max(read, live.run.revision + 1);
      publish(live.run, live.details, context, earlier && JSON.parse(earlier)[0]);
    }
    state.runs = state.runs
      .filter((live, index, all) => index >= all.length - KEPT_RUNS || hasRunningAgent(live))
      .slice(-MAX_RUNS);
    writeAtomically(this.stateFile, JSON.stringify({ version: STATE_VERSION, state }));
  }

  private readFacts(): void {
    const { records, next } = this.context.log(this.session).read<Fact>(this.state.factsOffset);
    this.state.factsOffset = next;
    for (const fact of records) fold(this.state, fact);
  }
}

function contentOf({ run, details }: LiveRun): string {
  return JSON.stringify([run, details]);
}

function hasRunningAgent({ run }: LiveRun): boolean {
  return run.steps.some(({ isRunning }) => isRunning);
}
