import { posix } from "node:path";
import { ctimeOf } from "@nerviz/basics";
import { parentOf } from "@nerviz/core/engine";
import type { EndedCall } from "./calls.js";
import type { Candidate } from "./candidates.js";
import { Timeline } from "./timeline.js";

/** Tells which of a turn's calls changed a file: those that named it, and those during which its ctime falls. */
export class Authors<Call extends EndedCall> {
  private readonly naming = new Map<string, Call[]>();
  /** By file or folder: the ctimes that it had before a call that named it, or a file in it. */
  private readonly earlier = new Map<string, number[]>();

  private readonly commands: Timeline<Call>;

  /** `elsewhere` gives the calls of other sessions that named a file. */
  constructor(
    calls: readonly Call[],
    private readonly elsewhere: (file: string) => readonly EndedCall[],
  ) {
    this.commands = new Timeline(calls.filter(({ isShell }) => isShell));
    for (const call of calls) {
      for (const [path, ctime] of call.dirty ?? []) add(this.earlier, path, ctime);
      for (const { absolutePath, kind, earlier } of call.writes) {
        if (kind === "write" || kind === "delete") add(this.naming, absolutePath, call);
        add(this.earlier, absolutePath, earlier[0]);
        add(this.earlier, posix.dirname(absolutePath), earlier[1]);
      }
    }
  }

  /** `twins` are the same file in the turn's other worktrees. Whoever wrote one answers for what git brings here. */
  of(candidate: Candidate, twins: readonly string[]): { call: Call; named: boolean }[] {
    const own = candidate.isBrought ? [] : this.inPlace(candidate);
    const there = own.length > 0 ? [] : twins.flatMap((twin) => this.naming.get(twin) ?? []);
    const isMerged =
      there.length > 0 &&
      this.momentsOf(candidate.absolutePath).some((moment) =>
        this.commands.at(moment).some(({ mergesLocally }) => mergesLocally),
      );
    return isMerged ? there.map((call) => ({ call, named: true })) : own;
  }

  private inPlace({ absolutePath, explainedBy, isOwnCommit }: Candidate): { call: Call; named: boolean }[] {
    const named = this.naming.get(absolutePath) ?? [];
    const isDeleted = ctimeOf(absolutePath) === 0;
    // A call that named the file explains the moment, and clears whoever else was running a command then.
    const own = new Timeline(named);
    const moments = (isDeleted && named.length > 0 ? [] : [...new Set(this.momentsOf(absolutePath))]).filter(
      (moment) => own.at(moment).length === 0 && this.commands.at(moment).length > 0,
    );
    const others = moments.length > 0 ? this.elsewhere(absolutePath) : [];
    const foreign = new Timeline(others);
    const atMoments = (isDeleted && others.length > 0 ? [] : moments).map((moment) =>
      foreign.at(moment).length > 0 ? [] : this.commands.at(moment),
    );
    // One line may write a file, commit it and rebase. The file was not dirty before, so that line made it.
    const isMadeBy = ({ dirty }: Call): boolean =>
      Boolean(isOwnCommit && dirty && !this.earlier.has(absolutePath));
    const running = atMoments.flatMap((calls) =>
      calls.some((call) => call.brings && explainedBy.includes(call.brings) && !isMadeBy(call)) ? [] : calls,
    );
    return [
      ...named.map((call) => ({ call, named: true })),
      ...[...new Set(running)].map((call) => ({ call, named: false })),
    ];
  }

  /** A deleted file has no ctime, so the nearest folder that is left gives it. */
  private momentsOf(path: string): number[] {
    const now = ctimeOf(path);
    const parent = now === 0 ? parentOf(path) : undefined;
    return parent === undefined ? [now, ...(this.earlier.get(path) ?? [])] : this.momentsOf(parent);
  }
}

function add<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}
