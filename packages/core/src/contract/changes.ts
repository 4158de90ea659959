import type { Actor } from "./actor.js";
import type { Location, SetupRole } from "./events.js";

/** A file whose content an actor has changed. What the user did, or a pull brought, is never one. */
export interface Change extends Location {
  readonly kind: "added" | "modified" | "deleted";
  /** Never empty. */
  readonly authors: readonly Author[];
  readonly setup?: SetupRole;
  /** Before the change it held work that no commit had. */
  readonly wasUncommitted: boolean;
  /** The text before the change. Nothing for an added file, or for uncommitted content too big to have been kept. */
  previous(): Promise<string | undefined>;
}

export interface Author {
  /** With the territory that it held then. */
  readonly actor: Actor;
  /** Its call named the path, so `beforeWrite` has judged it. Otherwise the file changed during its shell call. */
  readonly named: boolean;
  /** The same as in the events after that call. */
  readonly callId: string;
  /** When that call ran, in milliseconds, both rounded outwards. */
  readonly start: number;
  readonly end: number;
}
