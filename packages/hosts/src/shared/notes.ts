// What an adapter remembers of a session from one payload to the next, because its host does not say it again.
import { attempt, digestOf } from "@nerviz/basics";
import { type Journal, type Place, threadKey } from "@nerviz/core/engine";

/** No mode can have this name. */
const OWNER = "(host)";

/** A disk that takes no note must not cost a verdict, and core warns of it. */
export class Notes {
  private readonly journal: Journal;
  private readonly store: ReturnType<Journal["storeOf"]>;

  constructor(session: string, { storage }: Place) {
    this.journal = storage.journalOf(session);
    this.store = this.journal.storeOf(OWNER, () => {});
  }

  get folder(): string {
    attempt(() => this.journal.prepare());
    return this.journal.folder;
  }

  get<Value>(key: string): Value | undefined {
    return this.store.get<Value | null>(key) ?? undefined;
  }

  set(key: string, value: unknown): void {
    if (this.get(key) !== value) attempt(() => this.store.set(key, value ?? null));
  }

  take<Value>(key: string): Value | undefined {
    const value = this.get<Value>(key);
    this.set(key, undefined);
    return value;
  }

  /** Adds to a list that ends with the turn. */
  add(key: string, value: unknown): void {
    attempt(() => this.store.append(`${key} ${this.journal.state.turn.at}`, value));
  }

  list<Value>(key: string): Value[] {
    return this.store.list<Value>(`${key} ${this.journal.state.turn.at}`);
  }

  knowsAgent(id: string): boolean {
    return threadKey(id) in this.journal.state.threads;
  }

  noteHold(reason: string): void {
    this.add("holds", digestOf(reason.trim()));
  }

  /** Some hosts send a gate's reason back as if a person had typed it. */
  isEcho(prompt: string): boolean {
    return this.list("holds").includes(digestOf(prompt.trim()));
  }
}
