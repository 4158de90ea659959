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

  /** Runs the earlier version, but only for a failure that no earlier run explains. */
  async learn({ status, failures, tests }: Result): Promise<void> {
    const passed = new Set(tests?.passed);
    const isMended = ({ id }: Age): boolean => (tests ? passed.has(id) : status === "passed");
    const known = Object.entries(this.ages);
    this.ages = Object.fromEntries(known.filter(([, age]) => !isMended(age)));
    const unknown = failures.filter((failure) => failure.mark && !this.kindOf(failure));
    const before = unknown.length > 0 ? await this.runBefore(unknown) : undefined;
    const marks = new Set(before?.failures.map(({ mark }) => mark));
    const ids = new Set([...(before?.tests?.passed ?? []), ...(before?.failures ?? []).map(({ id }) => id)]);
    for (const { id, mark = "", name } of unknown) {
      const isThere =
        ids.has(id) || (name === "" && [...ids].some((each) => placeOfId(each) === placeOfId(id)));
      this.ages[mark] = {
        id,
        kind: marks.has(mark) ? "old" : isThere ? "new" : "added",
        turn: this.context.session.turn,
      };
    }
    if (known.length + unknown.length > 0) this.context.store.set(this.key, this.ages);
  }

  private async runBefore(failures: readonly Failure[]): Promise<Result | undefined> {
    const { job, plan, context } = this;
    const version = await this.past?.version();
    if (!version) return undefined;
    const wasThere = (path: string): boolean =>
      version.files.has(path) ? version.files.get(path) !== undefined : plan.snapshot.has(path);
    const picked = [...plan.changed, ...failures.map(({ place }) => place)].filter(wasThere);
    return inCopy(plan, version, context, async (copy) => {
      const same = [picked, plan.changed].flatMap((files) => copy(files)).find(({ id }) => id === job.id);
      // The rest of the time is for the other suites.
      return same && runJob(same, context, secondsToRun(context) / 2);
    });
  }
}
