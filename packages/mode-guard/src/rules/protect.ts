import { type Location, touchesGlobs, type WriteEvent } from "@nerviz/core";
import type { ProtectRule } from "../options.js";
import { type GuardContext, type Judgement, type Refusal, refuse } from "../verdicts.js";
import { pathsOf } from "../wording.js";

export function judgeProtected(writes: readonly WriteEvent[], context: GuardContext): Judgement[] {
  return context.options.protect.map((rule) => {
    const hits = writes.filter(
      (write) => touchesGlobs(write, rule.files) && !(rule.generated && isRegenerating(write)),
    );
    return rule.existing && hits.length > 0 && context.isOn(rule.id)
      ? committedAmong(hits, context).then((bound) => refusalOf(bound, rule))
      : refusalOf(hits, rule);
  });
}

/** A folder counts if a file in it is committed. */
export async function committedAmong<File extends Location>(
  files: readonly File[],
  { run }: GuardContext,
): Promise<File[]> {
  const { Git } = await import("@nerviz/git");
  const committed: File[] = [];
  for (const file of files) {
    const listed = await new Git(run, file.root).answer(
      "ls-tree",
      "--name-only",
      "HEAD",
      "--",
      `:(literal)${file.path}`,
    );
    if (listed) committed.push(file);
  }
  return committed;
}

function refusalOf(hits: readonly WriteEvent[], { id, generated, existing, reason }: ProtectRule): Refusal {
  if (hits.length === 0) return undefined;
  const is = hits.length > 1 ? "are" : "is";
  const [what, instead] = generated
    ? [`${is} generated, and ${is} not edited by hand`, "Change its source, and run its generator."]
    : existing
      ? [`${is} committed, and must not change again`, "Add a new file instead."]
      : [`${is} protected`, "Tell the user what it needs."];
  return refuse(id, `${pathsOf(hits)} ${what}.`, reason ?? instead);
}

/** Clearing generated files away is how many generators are run. */
function isRegenerating({ kind, moved }: WriteEvent): boolean {
  return kind === "delete" && !moved;
}
