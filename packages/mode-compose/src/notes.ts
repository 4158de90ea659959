// What a turn did that its changes do not show.
import type { Change, Context, Location, ShellEvent, WriteEvent } from "@nerviz/core";

export interface Note {
  readonly absolutePath: string;
  readonly turn: number;
  /** Docker ran in this folder, or this file was written. */
  readonly kind: "docker" | "write";
}

export interface Work {
  readonly changes: readonly Change[];
  readonly notes: readonly Note[];
}

export function noteDocker({ programs, cwd }: ShellEvent, context: Context): void {
  const docker = programs.find(({ name }) => name === "docker" || name === "docker-compose");
  if (docker) keep("docker", context.locate(docker.cwd ?? cwd), context);
}

/** Git often ignores env files and overrides, and an ignored file is never among the changes. */
export function noteWrite(write: WriteEvent, context: Context): void {
  const name = write.path.slice(write.path.lastIndexOf("/") + 1);
  if (name.includes(".env") || name.includes("compose.")) keep("write", write, context);
}

export async function turnsWork(context: Context): Promise<Work> {
  const notes = context.store.list<Note>("notes").filter(({ turn }) => turn === context.session.turn);
  return { changes: await context.changes(), notes };
}

function keep(kind: Note["kind"], { absolutePath }: Location, { store, session }: Context): void {
  store.append("notes", { turn: session.turn, kind, absolutePath } satisfies Note);
}
