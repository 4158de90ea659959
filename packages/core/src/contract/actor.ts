import type { WriteTarget } from "./events.js";

/** Who is acting: an agent of a class, else an agent or the main thread under its phase. */
export interface Actor {
  /** Absent on the main thread, unless the client runs it as an agent; it then has no `id`. */
  readonly agent?: { readonly id?: string; readonly type: string };
  /** Absent when no phase is open and no agent's class binds it. */
  readonly class?: string;
  /** One for each skill or agent through which it holds its class. They add up. */
  readonly territories: readonly Territory[];
  /** The classes that it may not start, each with the skill or agent whose class says so. */
  readonly cannotCall: readonly { readonly class: string; readonly holder: Holder }[];
  /** Whose `cannotCall` forbids this agent. Set where a workflow started it, so that no call could be refused. */
  readonly barredBy?: Holder;
  /** Whether any of these class, skill or agent names applies to it. */
  is(names: readonly string[]): boolean;
  /** Whether the path is in one of its territories, or in scratch space. */
  mayWrite(target: WriteTarget): boolean;
}

/** A skill or agent, as its class lists it. */
export interface Holder {
  readonly name: string;
  readonly class: string;
}

export interface Territory {
  readonly holder: Holder;
  /** Absent means unlimited. */
  readonly writeAllow?: readonly string[];
  /** It lasts past the user's next prompt. */
  readonly sticky: boolean;
  /** Where the config sets the list, such as `classes.design.writeAllow`. */
  readonly setting: string;
}
