// A frozen spec that a script has rewritten counts as it was, in every session, until a person changes it.

import { dirname } from "node:path";
import { digestOf, isFolder, readText, withLf } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";

const LOG = "rewritten-specs";

interface Rewritten {
  readonly file: string;
  /** As it was frozen, with credentials masked. */
  readonly text: string;
  /** A digest of what the script left. */
  readonly left: string;
}

export async function noteRewritten(file: string, text: string, context: ProjectContext): Promise<void> {
  const { maskSecrets } = await import("@nerviz/secrets");
  const left = contentMark(readText(file));
  if (!find(file, left, context))
    context.log(LOG).append({ file, left, text: maskSecrets(text) } satisfies Rewritten);
}

/** The text by which a spec is judged, given what it holds. */
export function frozenTextOf(
  file: string,
  text: string | undefined,
  context: ProjectContext,
): string | undefined {
  return find(file, contentMark(text), context)?.text ?? text;
}

/** With those that a script has deleted, as long as their folder is there. */
export function rewrittenSpecs(context: ProjectContext): string[] {
  const files = context
    .log(LOG)
    .read<Rewritten>()
    .records.map(({ file }) => file);
  return files.filter((file) => isFolder(dirname(file)));
}

export function contentMark(text: string | undefined): string {
  return digestOf(withLf(text ?? ""));
}

function find(file: string, left: string, context: ProjectContext): Rewritten | undefined {
  const last = context
    .log(LOG)
    .read<Rewritten>()
    .records.findLast((each) => each.file === file);
  return last?.left === left ? last : undefined;
}
