// Which failures are older than the changes. When unsure, a failure is new.

import { digestOf } from "@nerviz/basics";
import { type Failure, placeOfId } from "./failures.js";
import type { Job } from "./jobs.js";
import type { TestsContext } from "./options.js";
import { type Plan, secondsToRun } from "./plan.js";
import { type Result, runJob } from "./run.js";
import { inCopy } from "./scratch/copy.js";
import type { Past } from "./scratch/versions.js";

/** By a failure's mark. */
type Ages = Record<string, Age>;

interface Age {
  readonly id: string;
  /** `added` is a test that was not there before. */
  readonly kind: "old" | "new" | "added";
  readonly turn: number;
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
    const unmended = (ages: Ages): Ages =>
      Object.fromEntries(
        Object.entries(ages).filter(([, { id }]) => !(tests ? passed.has(id) : status === "passed")),
      );
    // What each failure was when any gate of the session first compared it.
    const firstKey = `first ages ${digestOf(`${this.plan.root} ${this.job.id}`)}`;
    const stored = store.get<Ages>(firstKey) ?? {};
    const [first, hadAny] = [unmended(stored), Object.keys({ ...stored, ...this.ages }).length > 0];
    this.ages = unmended(this.ages);

    const unknown = failures.filter((failure) => failure.mark && !this.kindOf(failure));
    const before = unknown.length > 0 ? await this.runBefore(unknown) : undefined;
    const isGuess = !before || before.status === "timeout";
    const marks = new Set(before?.failures.map(({ mark }) => mark));
    const ids = new Set([...(before?.tests?.passed ?? []), ...(before?.failures ?? []).map(({ id }) => id)]);
    for (const { id, mark = "", name } of unknown) {
      const isThere =
        ids.has(id) || (name === "" && [...ids].some((each) => placeOfId(each) === placeOfId(id)));
      const isOld = isGuess ? first[mark]?.kind === "old" : marks.has(mark);
      const age: Age = { id, kind: isOld ? "old" : isThere ? "new" : "added", turn: session.turn };
      this.ages[mark] = isGuess && !first[mark] ? { ...age, isGuess } : age;
      if (!isGuess) first[mark] ??= age;
    }
    if (!hadAny && unknown.length === 0) return;
    store.set(this.key, this.ages);
    store.set(firstKey, first);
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
