import type { Finding } from "./commands.js";

export type VerdictKind = "block" | "ask" | "note" | "warn";

export interface Verdict<Kind extends VerdictKind = VerdictKind> extends Grounds {
  readonly kind: Kind;
  readonly text: string;
  /** Of a block: what the user is shown, with a code by which they can accept just that for the session. */
  readonly acceptable?: string;
}

export interface Grounds {
  /** The id of the rule that is broken. Core shows it, and applies that rule's own `verdict`. */
  readonly rule?: string;
  /** The places that the text tells of. `nerviz ci` lists these instead. */
  readonly findings?: readonly Finding[];
}

/** Refuses. The model reads the reason, so say who, what, and what to do instead. */
export function block(reason: string, more?: Grounds & Pick<Verdict, "acceptable">): Verdict<"block"> {
  return { kind: "block", text: reason, ...more };
}

/** Leaves the call to the user. With nobody there to answer, the client refuses it. */
export function ask(reason: string, grounds?: Grounds): Verdict<"ask"> {
  return { kind: "ask", text: reason, ...grounds };
}

/** Adds text to the model's context. */
export function note(text: string): Verdict<"note"> {
  return { kind: "note", text };
}

/** Shows text to the user. The model does not see it. */
export function warn(text: string, grounds?: Grounds): Verdict<"warn"> {
  return { kind: "warn", text, ...grounds };
}
