import { AssertionError } from "node:assert";
import type { Reply } from "@nerviz/core/engine";
import type { StandIn } from "@nerviz/hosts/setup";

/** What the hooks said about one step. Each text is empty where there was none. */
export interface Result {
  readonly verdict: "pass" | "ask" | "block";
  readonly reason: string;
  /** What the model was told. */
  readonly note: string;
  /** What the user was shown. */
  readonly warning: string;
}

/** Await it for the result, or await one of its assertions. The text must hold each of the given words. */
export interface PendingResult extends Promise<Result> {
  /** Passes, with no warning: a mode that crashed at a stop does not count. */
  passes(): Promise<Result>;
  blocks(...words: string[]): Promise<Result>;
  asks(...words: string[]): Promise<Result>;
  /** Passes, with a warning. */
  warns(...words: string[]): Promise<Result>;
  /** Passes, with a note. */
  notes(...words: string[]): Promise<Result>;
}

export const SILENCE: Result = { verdict: "pass", reason: "", note: "", warning: "" };

/** Reads a reply as the host does. */
export function resultOf(reply: Reply, standIn: StandIn): Result {
  const { exitCode, stderr } = reply;
  if (exitCode !== 0 && exitCode !== 2) throw new Error(`The hook ended with code ${exitCode}: ${stderr}`);
  const { block, ask, note = "", warning = "" } = standIn.hear(reply);
  const unblocked = ask ? "ask" : "pass";
  return { verdict: block ? "block" : unblocked, reason: block ?? ask ?? "", note, warning };
}

export function combine(...results: readonly Result[]): Result {
  const joined = (text: "reason" | "note" | "warning"): string =>
    results.flatMap((result) => result[text] || []).join("\n\n");
  const verdict = results.find((result) => result.verdict !== "pass")?.verdict ?? "pass";
  return { verdict, reason: joined("reason"), note: joined("note"), warning: joined("warning") };
}

export function pending(step: string, promise: Promise<Result>): PendingResult {
  const expect = async (wanted: string, holds: (result: Result) => boolean): Promise<Result> => {
    const result = await promise;
    if (holds(result)) return result;
    throw new AssertionError({
      message: `Expected ${step} to ${wanted}, but got ${JSON.stringify(result, null, 2)}`,
    });
  };
  const says =
    (verdict: Result["verdict"], text: "reason" | "note" | "warning") =>
    (...words: string[]): Promise<Result> =>
      expect(
        `${verdict} with a ${text}${words.length > 0 ? ` that holds ${JSON.stringify(words)}` : ""}`,
        (result) =>
          result.verdict === verdict &&
          result[text] !== "" &&
          words.every((word) => result[text].includes(word)),
      );
  return Object.assign(promise, {
    passes: () =>
      expect("pass with no warning", ({ verdict, warning }) => verdict === "pass" && warning === ""),
    blocks: says("block", "reason"),
    asks: says("ask", "reason"),
    warns: says("pass", "warning"),
    notes: says("pass", "note"),
  });
}
