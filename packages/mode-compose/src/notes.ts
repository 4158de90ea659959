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

/** Whether each of Compose's commands leaves its services stopped. */
const STOPS: Readonly<Record<string, boolean>> = {
  stop: true,
  kill: true,
  up: false,
  start: false,
  restart: false,
};

/** One such command. With no service among its words, it is about all of them. */
interface Switch {
  readonly stops: boolean;
  readonly words: readonly string[];
}

export function noteDocker({ programs, cwd }: ShellEvent, context: Context): void {
  const all = programs.filter(({ name }) => name === "docker" || name === "docker-compose");
  if (all[0]) keep("docker", context.locate(all[0].cwd ?? cwd), context);
  for (const { name, argv } of all) {
    const verb = argv.findIndex((word) => Object.hasOwn(STOPS, word));
    const stops = STOPS[argv[verb] ?? ""];
    if (stops !== undefined && (name === "docker-compose" || argv.includes("compose")))
      context.store.append("switches", {
        stops,
        words: argv.slice(verb + 1).filter(isName),
      } satisfies Switch);
  }
}

/** The services that the agent has stopped in this session, and not started since. */
export function stoppedOf(services: readonly string[], { store }: Context): string[] {
  const switches = store.list<Switch>("switches");
  const isAbout = (service: string, { words }: Switch): boolean =>
    words.includes(service) || !words.some((word) => services.includes(word));
  return services.filter((service) => switches.findLast((each) => isAbout(service, each))?.stops);
}

function isName(word: string): boolean {
  return /^\w[\w.-]*$/.test(word);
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
