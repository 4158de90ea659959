export type VerdictKind = "block" | "ask" | "note" | "warn";

export interface Verdict<Kind extends VerdictKind = VerdictKind> {
  readonly kind: Kind;
  readonly text: string;
  /** Of a block: what the user is shown, with a code by which they can accept just that for the session. */
  readonly acceptable?: string;
}

/** Refuses. The model reads the reason, so say who, what, which rule, and what to do instead. */
export function block(reason: string, more?: Pick<Verdict, "acceptable">): Verdict<"block"> {
  return { kind: "block", text: reason, ...more };
}

/** Leaves the call to the user. With nobody there to answer, the client refuses it. */
export function ask(reason: string): Verdict<"ask"> {
  return { kind: "ask", text: reason };
}

/** Adds text to the model's context. */
export function note(text: string): Verdict<"note"> {
  return { kind: "note", text };
}

/** Shows text to the user. The model does not see it. */
export function warn(text: string): Verdict<"warn"> {
  return { kind: "warn", text };
}
