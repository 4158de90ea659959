import { isAbsolute } from "node:path";
import { groupBy } from "@nerviz/basics";
import { listOf } from "@nerviz/basics/wording";
import { type Change, note, type ShellEvent, type Verdict, type WriteEvent, warn } from "@nerviz/core";
import type { Moment } from "@nerviz/toolchains/commands";
import { type Job, jobsFor, runJob, troubleWith } from "./jobs.js";
import type { FormatContext } from "./options.js";

/** Of the time that is left. The rest is for the answer. */
const SHARE_OF_TIME = 0.9;

type Touched = WriteEvent | Change;

interface Formatted {
  readonly changed: readonly string[];
  readonly warnings: readonly Verdict<"warn">[];
}

async function afterEdit(
  writes: readonly WriteEvent[],
  context: FormatContext,
): Promise<Verdict<"note" | "warn">[]> {
  const { changed, warnings } = await formatAll(writes, "edit", context);
  if (changed.length === 0) return [...warnings];
  const them = changed.length === 1 ? "it" : "them";
  return [
    note(`Nerviz formatted ${listOf(changed, 30)}. Read ${them} again before you edit ${them}.`),
    ...warnings,
  ];
}

export async function afterWrites(
  writes: readonly WriteEvent[],
  shell: ShellEvent | undefined,
  context: FormatContext,
): Promise<Verdict<"note" | "warn">[]> {
  if (!shell) return afterEdit(writes, context);
  // Telling an edit from a copy takes git, so see first whether any formatter would run.
  if (jobsOf(writes, "edit", context).length === 0) return [];
  const { authoredAmong } = await import("./shell.js");
  return afterEdit(await authoredAmong(writes.filter(isFormattable), shell, context), context);
}

export async function atStop(context: FormatContext): Promise<readonly Verdict<"warn">[]> {
  // What no call named is some program's output.
  const changes = (await context.changes()).filter(({ authors }) => authors.some(({ named }) => named));
  return (await formatAll(changes, "stop", context)).warnings;
}

/** `nerviz build` owns the bytes of the launcher. */
function isFormattable({ path, setup }: Touched): boolean {
  return !isAbsolute(path) && setup !== "launcher" && setup !== "state";
}

function jobsOf(touched: readonly Touched[], moment: Moment, { options }: FormatContext): Job[] {
  return [...groupBy(touched.filter(isFormattable), ({ root }) => root)].flatMap(([root, files]) =>
    jobsFor(
      root,
      files.map(({ path }) => path),
      options.commands,
      moment,
    ),
  );
}

async function formatAll(
  touched: readonly Touched[],
  moment: Moment,
  context: FormatContext,
): Promise<Formatted> {
  const { store } = context;
  const changed = new Set<string>();
  const warnings: Verdict<"warn">[] = [];
  for (const job of jobsOf(touched, moment, context)) {
    const outcome = await runJob(job, context.run, Math.max(context.secondsLeft() * SHARE_OF_TIME, 0.01));
    for (const file of outcome.changed) changed.add(file);
    const trouble = troubleWith(job, outcome);
    if (trouble && store.once(`${job.name} ${outcome.status}`)) {
      warnings.push(
        warn(`Nerviz: ${trouble}\nThe edit stands, unformatted. This is said once in a session.`),
      );
    }
    if (outcome.status === "timeout") break;
  }
  return { changed: [...changed], warnings };
}
