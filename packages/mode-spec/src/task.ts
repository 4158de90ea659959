// Which spec an actor works from: the first that its task names, or else the user's prompt.
import { idIn, type SpecContext } from "./options.js";

export function noteTask(text: string, source: "prompt" | "call", { store, options }: SpecContext): void {
  if (source === "prompt") store.set("call", "");
  store.set(source, idIn(text, options) ?? "");
}

/** An agent keeps its task when the next prompt or agent comes. */
export function assignTask({ store, actor }: SpecContext): void {
  store.set(`agent ${actor.agent?.id}`, store.get("call") || store.get("prompt") || "");
}

export function taskOf({ store, actor }: SpecContext): string | undefined {
  return (store.get<string>(`agent ${actor.agent?.id}`) ?? store.get<string>("prompt")) || undefined;
}
