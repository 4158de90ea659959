import { type Store, type Verdict, warn } from "@nerviz/core";

/** The user hears of each topic once in a session. */
export function warnOnce(store: Store, topic: string, text: string): Verdict<"warn">[] {
  return store.once(topic) ? [warn(`Nerviz: ${text}`)] : [];
}
