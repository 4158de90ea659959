// The part of following changes that every call pays for: a few small files, and no git.

import { existsSync } from "node:fs";
import { posix } from "node:path";
import { CLOCK_TICK_MS, ctimeOf, readText } from "@nerviz/basics";
import { type Change, matchesGlobs } from "@nerviz/core";
import {
  type ChangeTracker,
  type Effects,
  gatesOf,
  type HostEvent,
  hasHook,
  type Journal,
  type ProjectPaths,
  scopeOf,
  type ToolCall,
  type ToolResult,
  type Tree,
  watchesWrites,
  workflowAgents,
} from "@nerviz/core/engine";
import { isSecretFileName } from "@nerviz/secrets/names";
import {
  closeCall,
  type EndedCall,
  forgetCall,
  LONGEST_CALL_MS,
  type NamedWrite,
  type OpenCall,
  openCall,
  openCalls,
} from "./calls.js";
import {
  type ChangedFile,
  type Contribution,
  callsWithPasses,
  isCovered,
  isOwedTo,
} from "./changed-files.js";
import { gitSourceOf, mergesLocally, savesWork } from "./git-source.js";
import { isReadOnly } from "./read-only.js";
import type { Surroundings } from "./surroundings.js";
import { baselineFile, inheritedFile, logInTurn, type Pass, readTurnLog, turnFolder } from "./turn-folder.js";
import type { Copies } from "./versions.js";

/** Room for other hooks around a call, whose time the client's figure leaves out. */
const HOOKS_MS = 5000;

export class TurnTracker implements ChangeTracker {
  readonly failures: unknown[] = [];
  private readonly gates: readonly string[];
  private ended: EndedCall | undefined;
  private changed: Promise<ChangedFile[]> | undefined;

  constructor(
    private readonly event: HostEvent,
    private readonly journal: Journal,
    private readonly engine: Surroundings,
    private readonly paths: ProjectPaths,
  ) {
    this.gates = gatesOf(engine.plan).map(({ name }) => name);
  }

  beginTurn(): Promise<void> {
    return this.safely(() => this.ensureBaselines([]));
  }

  beginCall({ id, action }: ToolCall, { writes, shell, problem }: Effects): Promise<void> {
    const { agent, cwd } = this.event;
    const wantsIt = this.gates.length > 0 || this.engine.plan.modes.some(watchesWrites);
    const writesUnseen =
      action?.kind === "external" || (shell !== undefined && (Boolean(problem) || !isReadOnly(shell)));
    if (!wantsIt || !(writesUnseen || writes.length > 0)) return Promise.resolve();
    return this.safely(async () => {
      const folders = new Set([cwd, ...(shell?.programs ?? []).flatMap((program) => program.cwd ?? [])]);
      const places = [...folders].map((folder) => this.paths.locate(folder, cwd));
      const trees = [...places, ...writes].flatMap(({ absolutePath }) => this.treeAround(absolutePath));
      await this.ensureBaselines(trees);
      const dirty =
        shell && this.gates.length > 0 && savesWork(shell.programs)
          ? await new (await import("./survey.js")).Survey(this.journal, this.engine).ctimesOfDirty(trees)
          : undefined;
      const named: NamedWrite[] = [];
      for (const { absolutePath, kind, names, step } of writes) {
        const earlier = [ctimeOf(absolutePath), ctimeOf(posix.dirname(absolutePath))] as const;
        const hasNoGit =
          this.gates.length > 0 && this.treeAround(absolutePath).some(({ top }) => top === undefined);
        const before = hasNoGit
          ? await (await import("./versions.js")).keepVersion(absolutePath, this.copies())
          : undefined;
        named.push({ absolutePath, kind, names, step, earlier, before });
      }
      const scope = scopeOf(this.journal.state, agent);
      const brings = shell && gitSourceOf(shell.programs);
      const start = Date.now() - CLOCK_TICK_MS;
      openCall(this.journal.folder, {
        id,
        agent,
        scope,
        start,
        cwd,
        isShell: writesUnseen,
        brings,
        dirty,
        mergesLocally: shell && mergesLocally(shell.programs),
        writes: named,
      });
    });
  }

  async endCall({ id }: ToolCall, { milliseconds }: ToolResult): Promise<OpenCall | undefined> {
    let call: OpenCall | undefined;
    await this.safely(() => {
      call = closeCall(this.journal.folder, id);
      if (!call || this.gates.length === 0) return;
      const end = (this.engine.startedAt ?? Date.now()) + 1;
      // What the user saves while the client waits for their permission is theirs.
      const start = Math.max(call.start, end - (milliseconds ?? Number.POSITIVE_INFINITY) - HOOKS_MS);
      this.ended = { ...call, start, end };
      logInTurn(turnFolder(this.journal), { call: this.ended });
    });
    return call;
  }

  extendCall(): Promise<void> {
    return this.safely(() => {
      const { ended } = this;
      if (!ended?.writes.some(({ absolutePath }) => ctimeOf(absolutePath) > ended.end)) return;
      const call = { ...ended, isShell: false, start: ended.end, end: Date.now() + 1 };
      logInTurn(turnFolder(this.journal), { call });
    });
  }

  /** Not once the agent has stopped, or for longer than a command in the foreground may run: the user works meanwhile. */
  endBackgroundCall(id: string): Promise<void> {
    if (this.gates.length === 0) return Promise.resolve();
    return this.safely(() => {
      const [turn, end] = [turnFolder(this.journal), Date.now() + 1];
      const last = readTurnLog(turn).findLast((record) =>
        "call" in record ? record.call.id === id : record.pass.only === undefined,
      );
      if (last && "call" in last && end - last.call.start <= LONGEST_CALL_MS)
        logInTurn(turn, { call: { ...last.call, start: last.call.end, end } });
    });
  }

  endWork(holding: readonly string[]): Promise<void> {
    if (this.gates.length === 0) return Promise.resolve();
    return this.safely(() => {
      const { folder } = this.journal;
      // The actor has stopped, so a call of its own with no end never ran.
      for (const call of openCalls(folder))
        if (call.agent?.id === this.event.agent?.id) forgetCall(folder, call);
      // A gate that never sees an agent's stop judges its changes at the main thread's.
      const modes = gatesOf(this.engine.plan)
        .filter(
          (mode) =>
            !holding.includes(mode.name) && (this.event.kind === "stop" || hasHook(mode, "agentStop")),
        )
        .map(({ name }) => name);
      logInTurn(turnFolder(this.journal), { pass: { modes, ...this.coverage() } });
    });
  }

  async owedTo(mode: string, onlyUnnamed: boolean): Promise<Change[]> {
    const turn = turnFolder(this.journal);
    const coverage = this.coverage();
    const hasWork = callsWithPasses(readTurnLog(turn), []).some(
      ({ agent, passedBy, isShell }) =>
        isCovered(coverage, agent) && !passedBy.includes(mode) && (isShell || !onlyUnnamed),
    );
    if (!hasWork && !existsSync(inheritedFile(turn))) return [];
    const { Survey } = await import("./survey.js");
    const { changesOwed } = await import("./owed.js");
    const survey = new Survey(this.journal, this.engine);
    this.changed ??= survey.changedFiles(turn).finally(() => this.failures.push(...survey.failures));
    const isOwed = (part: Contribution): boolean => isOwedTo(mode, part) && isCovered(coverage, part.agent);
    const owed = changesOwed(await this.changed, isOwed, this.engine, this.paths, this.journal.folder);
    return owed.filter(({ authors }) => !onlyUnnamed || authors.some(({ named }) => !named));
  }

  private copies(): Copies {
    const isListed = (path: string): boolean =>
      this.engine.plan.modes.some(({ secretFiles = [] }) => matchesGlobs(path, secretFiles));
    return {
      session: this.journal.folder,
      isSecret: (file) => isSecretFileName(file) || isListed(this.paths.place(file).path),
    };
  }

  private coverage(): Omit<Pass, "modes"> {
    const { event } = this;
    if (event.agent?.id !== undefined) return { only: event.agent.id };
    const running = event.kind === "stop" ? event.running : [];
    const ofWorkflows = running.some(({ isWorkflow }) => isWorkflow)
      ? workflowAgents(this.journal.state)
      : [];
    return { except: [...running.map(({ id }) => id), ...ofWorkflows] };
  }

  private treeAround(absolutePath: string): Tree[] {
    const tree = this.paths.treeAround(absolutePath);
    return tree ? [tree] : [];
  }

  private async ensureBaselines(trees: readonly Tree[]): Promise<void> {
    if (this.gates.length === 0) return;
    const all = new Map([...this.treeAround(this.paths.root), ...trees].map((tree) => [tree.folder, tree]));
    for (const tree of all.values()) {
      if (existsSync(baselineFile(turnFolder(this.journal), tree))) continue;
      const survey = new (await import("./survey.js")).Survey(this.journal, this.engine);
      await survey.begin(tree, tree.folder === this.paths.root, this.gates, this.copies());
      this.failures.push(...survey.failures);
      for (const inner of this.submodulesOf(tree)) all.set(inner.folder, inner);
    }
  }

  /** git's status does not look into them. */
  private submodulesOf({ top }: Tree): Tree[] {
    const listed =
      top === undefined
        ? []
        : [...(readText(`${top}/.gitmodules`) ?? "").matchAll(/^\s*path\s*=\s*"?([^"\r\n]+)/gm)];
    return listed.flatMap(([, path = ""]) => this.treeAround(`${top}/${path.trim()}`));
  }

  /** Losing track of changes is worth a warning, and never a lost verdict. */
  private async safely(work: () => unknown): Promise<void> {
    try {
      this.journal.prepare();
      await work();
    } catch (error) {
      this.failures.push(error);
    }
  }
}
