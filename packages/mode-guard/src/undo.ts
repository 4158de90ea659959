// The sweep tells an agent to undo its change, so no rule may refuse the undoing.
import { withLf } from "@nerviz/basics";
import type { Change, WriteEvent } from "@nerviz/core";

/** A change that some call made without naming the file, so that nothing has judged it yet. */
export function wasChangedByScript({ authors }: Change): boolean {
  return authors.some(({ named }) => !named);
}

/** `changes` are the unseen ones. */
export async function withoutUndoing(
  writes: readonly WriteEvent[],
  changes: readonly Change[],
): Promise<WriteEvent[]> {
  const unseen = new Map(changes.map((change) => [change.absolutePath, change]));
  const undoing = new Set<WriteEvent>();
  for (const write of writes) if (await undoes(write, unseen.get(write.absolutePath))) undoing.add(write);
  const goesWithItsFiles = ({ kind, absolutePath }: WriteEvent): boolean =>
    kind === "rmdir" && [...undoing].some((file) => file.absolutePath.startsWith(`${absolutePath}/`));
  return writes.filter((write) => !undoing.has(write) && !goesWithItsFiles(write));
}

async function undoes(write: WriteEvent, change: Change | undefined): Promise<boolean> {
  if (!change || change.kind === "added") return change !== undefined && write.kind === "delete";
  const [content, previous] = [write.content, await change.previous()];
  return content !== undefined && previous !== undefined && withLf(content) === withLf(previous);
}
