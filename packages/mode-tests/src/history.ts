// Which failures are older than the changes. When unsure, a failure is new.
import { join } from "node:path";
import { digestOf } from "@nerviz/basics";
import { readRecord, saveRecord } from "@nerviz/basics/records";
import { type Failure, placeOfId } from "./failures.js";
import type { Job } from "./jobs.js";
import type { TestsContext } from "./options.js";
import { type Plan, secondsToRun } from "./plan.js";
import { type Result, runJob } from "./run.js";
import { inCopy } from "./scratch/copy.js";
import type { Past } from "./scratch/versions.js";
import { digestOfSnapshot } from "./snapshot.js";

/** By a failure's mark. */
type Ages = Record<string, Age>;

interface Age {
  readonly id: string;
  /** `added` is a test that was not there before. */
  readonly kind: "old" | "new" | "added";
  readonly turn: number;
  readonly session?: string;
  /** The earlier version could not be tested, so it counts as new only for want of better knowledge. */
  readonly isGuess?: boolean;
}

export class History {
  private readonly key: string;
  private ages: Ages;

  constructor(
    private readonly job: Job,
    private readonly plan: Plan,
    private readonly past: Past | undefined,
    private readonly context: TestsContext,
  ) {
    this.key = `ages ${digestOf(`${plan.root} ${job.id} ${past?.key}`)}`;
    this.ages = context.store.get<Ages>(this.key) ?? {};
  }

  /** Nothing for a failure that has not been looked into. What was new in an earlier turn may be old by now. */
  kindOf({ mark = "" }: Failure): Age["kind"] | undefined {
    const age = this.ages[mark];
    return age?.kind === "old" || age?.turn === this.context.session.turn ? age?.kind : undefined;
  }

  isGuess({ mark = "" }: Failure): boolean {
    return this.ages[mark]?.isGuess === true;
  }

  /** Runs the earlier version, but only for a failure that no earlier run explains. */
  async learn({ status, failures, tests }: Result): Promise<void> {
    const { store, session } = this.context;
    const passed = new Set(tests?.passed);
    const isUnmended = ({ id }: Age): boolean => !(tests ? passed.has(id) : status === "passed");
    // What each failure was when a gate first compared it. It outlives the session, which may start with a bump.
    const firstFile = join(
      this.context.workFolder(),
      `ages-${digestOf(`${this.plan.root} ${this.job.id}`)}.json`,
    );
    const stored = readRecord<{ ages: Ages }>(firstFile)?.ages ?? {};
    const [first, hadAny] = [only(stored, isUnmended), Object.keys({ ...stored, ...this.ages }).length > 0];
    const isDisturbed = failures.length > 0 && (await this.isDisturbed());
    this.ages = only(this.ages, (age) => isUnmended(age) && !(isDisturbed && age.turn !== session.turn));
    const unknown = failures.filter((failure) => failure.mark && !this.kindOf(failure));
    const before = unknown.length > 0 ? await this.runBefore(unknown) : undefined;
    // A file that did not load in the copy says nothing about its tests.
    const unloaded = before?.failures.filter(({ name }) => name === "").map(({ id }) => placeOfId(id));
    const marks = new Set(before?.failures.map(({ mark }) => mark));
    const ids = new Set([...(before?.tests?.passed ?? []), ...(before?.failures ?? []).map(({ id }) => id)]);
    for (const { id, mark = "", name } of unknown) {
      const isGuess =
        !before || before.status === "timeout" || (name !== "" && unloaded?.includes(placeOfId(id)));
      const isThere =
        ids.has(id) || (name === "" && [...ids].some((each) => placeOfId(each) === placeOfId(id)));
      const isOld = isGuess ? first[mark]?.kind === "old" : marks.has(mark);
      const age: Age = { id, kind: isOld ? "old" : isThere ? "new" : "added", turn: session.turn };
      this.ages[mark] = isGuess && first[mark]?.session !== session.id ? { ...age, isGuess } : age;
      // The agent's own failure is old to a later turn, and stays its own only within the session.
      const staysOwn = isOld && first[mark]?.session === session.id;
      if (!isGuess && !staysOwn) first[mark] = { ...age, session: session.id };
    }
    if (!hadAny && unknown.length === 0) return;
    store.set(this.key, this.ages);
    saveRecord(firstFile, { ages: first });
  }

  /** Whether the changes began at another project than the last run tested. The user may have mended an old failure then. */
  private async isDisturbed(): Promise<boolean> {
    const { store, session } = this.context;
    if (!this.past?.isOfTurn) return false;
    const last = store.get<{ turn: number; digest: string }>(`${this.key} last`);
    store.set(`${this.key} last`, { turn: session.turn, digest: digestOfSnapshot(this.plan.snapshot) });
    const version = last && last.turn !== session.turn ? await this.past.version() : undefined;
    return version !== undefined && digestOfSnapshot(this.plan.snapshot, version.files) !== last?.digest;
  }

  private async runBefore(failures: readonly Failure[]): Promise<Result | undefined> {
    const { job, plan, context } = this;
    const version = await this.past?.version();
    if (!version) return undefined;
    const wasThere = (path: string): boolean =>
      version.files.has(path) ? version.files.get(path) !== undefined : plan.snapshot.has(path);
    const picked = [...plan.changed, ...failures.map(({ place }) => place)].filter(wasThere);
    return inCopy(plan, version, context, async (copy) => {
      const same = [picked, plan.changed]
        .flatMap((files) => copy(files))
        .flatMap((each) => [each, each.lastStep])
        .find((each) => each?.id === job.id);
      // It needs as long as the first run did. A later suite that then has no time left says so, and holds nothing.
      return same && runJob(same, context, secondsToRun(context));
    });
  }
}

function only(ages: Ages, isKept: (age: Age) => boolean): Ages {
  return Object.fromEntries(Object.entries(ages).filter(([, age]) => isKept(age)));
}
