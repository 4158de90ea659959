import type { Log, Store } from "@nerviz/core";
import { apply, emptyState, type Journal, type Storage } from "@nerviz/core/engine";

const NO_LOG: Log = { append() {}, read: () => ({ records: [], next: 0 }) };

/** State for events that are only asked about. It knows one session at a time, and `scratch` takes the modes' caches. */
export function storageInMemory(scratch: Storage): Storage {
  let current: { readonly session: string; readonly journal: Journal } | undefined;
  return {
    ...scratch,
    logOf: () => NO_LOG,
    journalOf(session) {
      if (current?.session !== session) current = { session, journal: journalInMemory(scratch.folder) };
      return current.journal;
    },
  };
}

function journalInMemory(folder: string): Journal {
  const [state, stores] = [emptyState(), new Map<string, Store>()];
  return {
    folder,
    state,
    saveError: undefined,
    record: (record) => apply(state, record),
    storeOf: (mode) => stores.get(mode) ?? (stores.set(mode, storeInMemory()).get(mode) as Store),
    useGrant: () => false,
    saveMessage: () => "",
    prepare() {},
    offer() {},
    log() {},
  };
}

function storeInMemory(): Store {
  const [values, lists, topics] = [
    new Map<string, unknown>(),
    new Map<string, unknown[]>(),
    new Set<string>(),
  ];
  return {
    get: <Value>(key: string) => values.get(key) as Value | undefined,
    set: (key, value) => values.set(key, value),
    append: (key, value) => lists.get(key)?.push(value) ?? lists.set(key, [value]),
    list: <Value>(key: string) => (lists.get(key) ?? []) as Value[],
    once: (topic) => topics.size < topics.add(topic).size,
  };
}
