// The part of following changes that every call pays for: a few small files, and no git.

import { existsSync } from "node:fs";
import { posix } from "node:path";
import { ctimeOf } from "@nerviz/basics";
import { isSecretFileName } from "@nerviz/secrets/names";
import type { Change } from "../contract/changes.js";
import type { Effects } from "../effects/effects.js";
import type { Happening, ToolCall, ToolResult } from "../happening.js";
import { matchesGlobs } from "../paths/globs.js";
import type { ProjectPaths, Tree } from "../paths/project-paths.js";
import { gatesOf, hasHook, type Runtime } from "../plan.js";
import type { Journal } from "../session/journal.js";
import { scopeOf } from "../session/state.js";
import { ensureWorkFolder } from "../work-folder.js";
import { whatItBrings } from "./brings.js";
import {
  closeCall,
  type EndedCall,
  forgetCall,
  type NamedWrite,
  type OpenCall,
  openCall,
  openCalls,
} from "./calls.js";
import { type Deed, type Finding, isCovered, isOwedTo, replay } from "./findings.js";
import { onlyLooks } from "./looking.js";
import { baselineFile, inheritedFile, logInTurn, type Pass, readTurnLog, turnFolder } from "./turn-folder.js";
import type { Copies } from "./versions.js";

/** File times come from a clock that may be a tick behind. */
const CLOCK_TICK_MS = 10;
/** Room for other hooks around a call, whose time the client's figure leaves out. */
const HOOKS_MS = 5000;

export class ChangeTracker {
  /** Why changes may have been missed. */
  readonly failures: unknown[] = [];
  private readonly gates: readonly string[];
  private ended: EndedCall | undefined;
  private findings: Promise<Finding[]> | undefined;

  constructor(
    private readonly happening: Happening,
    private readonly journal: Journal,
    private readonly runtime: Runtime,
    private readonly paths: ProjectPaths,
  ) {
    this.gates = gatesOf(runtime.plan).map(({ name }) => name);
  }

  beginTurn(): Promise<void> {
    return this.safely(() => this.ensureBaselines([]));
  }

  /** For a call that no mode has blocked. */
  beginCall({ id }: ToolCall, { writes, shell, problem }: Effects): Promise<void> {
    const { agent, cwd } = this.happening;
    const wantsIt =
      this.gates.length > 0 ||
      this.runtime.plan.modes.some((mode) => hasHook(mode, "afterWrite", "afterShell"));
    if (!wantsIt || (shell ? !problem && onlyLooks(shell) : writes.length === 0)) return Promise.resolve();
    return this.safely(async () => {
      const folders = new Set([cwd, ...(shell?.programs ?? []).flatMap((program) => program.cwd ?? [])]);
      const places = [...folders].map((folder) => this.paths.locate(folder, cwd));
      await this.ensureBaselines(
        [...places, ...writes].flatMap(({ absolutePath }) => this.treeAround(absolutePath)),
      );
      const named: NamedWrite[] = [];
      for (const { absolutePath, kind, names, step } of writes) {
        const earlier = [ctimeOf(absolutePath), ctimeOf(posix.dirname(absolutePath))] as const;
        const hasNoGit =
          this.gates.length > 0 && this.treeAround(absolutePath).some(({ top }) => top === undefined);
        const before = hasNoGit
          ? await (await import("./lazy.js")).keepVersion(absolutePath, this.copies())
          : undefined;
        named.push({ absolutePath, kind, names, step, earlier, before });
      }
      const scope = scopeOf(this.journal.state, agent);
      const brings = shell && whatItBrings(shell.programs);
      const start = Date.now() - CLOCK_TICK_MS;
      openCall(this.journal.folder, {
        id,
        agent,
        scope,
        start,
        cwd,
        isShell: Boolean(shell),
        brings,
        writes: named,
      });
    });
  }

  /** The call as it was seen at its start. */
  async endCall({ id }: ToolCall, { milliseconds }: ToolResult): Promise<OpenCall | undefined> {
    let call: OpenCall | undefined;
    await this.safely(() => {
      call = closeCall(this.journal.folder, id);
      if (!call || this.gates.length === 0) return;
      const end = (this.runtime.startedAt ?? Date.now()) + 1;
      // What the user saves while the client waits for their permission is theirs.
      const start = Math.max(call.start, end - (milliseconds ?? Number.POSITIVE_INFINITY) - HOOKS_MS);
      this.ended = { ...call, start, end };
      logInTurn(turnFolder(this.journal), { call: this.ended });
    });
    return call;
  }

  /** What a fix did to the call's files, as a formatter does, is part of that call's work. */
  extendCall(): Promise<void> {
    return this.safely(() => {
      const { ended } = this;
      if (!ended?.writes.some(({ absolutePath }) => ctimeOf(absolutePath) > ended.end)) return;
      const call = { ...ended, isShell: false, start: ended.end, end: Date.now() + 1 };
      logInTurn(turnFolder(this.journal), { call });
    });
  }

  /** Every gate but those that hold is done with the changes that this stop covers. */
  endWork(holding: readonly string[]): Promise<void> {
    if (this.gates.length === 0) return Promise.resolve();
    return this.safely(() => {
      const { folder } = this.journal;
      // The actor has stopped, so a call of its own with no end never ran.
      for (const call of openCalls(folder))
        if (call.agent?.id === this.happening.agent?.id) forgetCall(folder, call);
      // A gate that never sees an agent's stop judges its changes at the main thread's.
      const modes = gatesOf(this.runtime.plan)
        .filter(
          (mode) =>
            !holding.includes(mode.name) && (this.happening.kind === "stop" || hasHook(mode, "agentStop")),
        )
        .map(({ name }) => name);
      logInTurn(turnFolder(this.journal), { pass: { modes, ...this.coverage() } });
    });
  }

  async owedTo(mode: string, onlyUnnamed: boolean): Promise<Change[]> {
    const turn = turnFolder(this.journal);
    const coverage = this.coverage();
    const hasWork = replay(readTurnLog(turn), []).some(
      ({ agent, passedBy, isShell }) =>
        isCovered(coverage, agent) && !passedBy.includes(mode) && (isShell || !onlyUnnamed),
    );
    if (!hasWork && !existsSync(inheritedFile(turn))) return [];
    const { Survey, changesOwed } = await import("./lazy.js");
    const survey = new Survey(this.journal);
    this.findings ??= survey.findings(turn).finally(() => this.failures.push(...survey.failures));
    const isOwed = (deed: Deed): boolean => isOwedTo(mode, deed) && isCovered(coverage, deed.agent);
    const owed = changesOwed(await this.findings, isOwed, this.runtime.plan, this.paths, this.journal.folder);
    return owed.filter(({ authors }) => !onlyUnnamed || authors.some(({ named }) => !named));
  }

  private copies(): Copies {
    const isListed = (path: string): boolean =>
      this.runtime.plan.modes.some(({ secretFiles = [] }) => matchesGlobs(path, secretFiles));
    return {
      session: this.journal.folder,
      isSecret: (file) => isSecretFileName(file) || isListed(this.paths.place(file).path),
    };
  }

  private coverage(): Omit<Pass, "modes"> {
    const { happening } = this;
    if (happening.agent?.id !== undefined) return { only: happening.agent.id };
    return { except: happening.kind === "stop" ? happening.running.map(({ id }) => id) : [] };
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
      const survey = new (await import("./lazy.js")).Survey(this.journal);
      await survey.begin(tree, tree.folder === this.paths.root, this.gates, this.copies());
      this.failures.push(...survey.failures);
    }
  }

  /** Losing track of changes is worth a warning, and never a lost verdict. */
  private async safely(work: () => unknown): Promise<void> {
    try {
      ensureWorkFolder(this.runtime.root);
      await work();
    } catch (error) {
      this.failures.push(error);
    }
  }
}
