// Which findings an edit has brought. The earlier texts are linted only once there is a finding to ask about.
import { type Context, introduced } from "@nerviz/core";
import { addedLines, type Fault, LIKENESSES } from "@nerviz/toolchains";
import type { Moment } from "@nerviz/toolchains/commands";
import type { Options } from "./options.js";
import { lint, type Result, type Task } from "./run.js";

/** Nothing stands for a file that is absent. */
export interface Edit {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export async function freshResults(
  root: string,
  edits: readonly Edit[],
  moment: Moment,
  context: Context<Options>,
): Promise<Result[]> {
  const taskFor = (side: "before" | "after"): Task => ({
    root,
    moment,
    files: edits.flatMap((edit) => (edit[side] === undefined ? [] : edit.path)),
    versions: new Map(
      edits.flatMap((edit) =>
        edit[side] === context.read(`${root}/${edit.path}`) ? [] : [[edit.path, edit[side]]],
      ),
    ),
    // Half, so that the second run has time too.
    seconds: () => context.secondsLeft() / 2,
  });
  const now = await lint(taskFor("after"), context);
  const finding = now.filter(({ faults }) => faults.length > 0).map(({ name }) => name);
  if (finding.length === 0) return now;
  const earlier = await lint(taskFor("before"), context, finding).catch((): Result[] =>
    finding.map((name) => ({ name, faults: [], isPartial: true })),
  );
  return now.map((result) => {
    const { faults = [], trouble, isPartial } = earlier.find(({ name }) => name === result.name) ?? {};
    const fresh = introduced(faults, result.faults, LIKENESSES);
    // An old syntax error has hidden the old findings, and mending it must not be held for them.
    return { ...result, faults: trouble || isPartial ? onAddedLines(fresh, edits) : fresh };
  });
}

function onAddedLines(faults: readonly Fault[], edits: readonly Edit[]): Fault[] {
  const added = new Set(
    edits.flatMap(({ path, before = "", after = "" }) =>
      addedLines(before, after).map(({ line }) => `${path}:${line}`),
    ),
  );
  return faults.filter(({ path, line }) => added.has(`${path}:${line}`));
}
