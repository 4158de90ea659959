import type { Finding } from "@nerviz/core";
import type { ProofContext } from "../options.js";
import { printedIn } from "./printed.js";
import { faultsOfOutput, quotedIn } from "./quoted.js";

/** The client saves a result a little late. */
const WAIT_MS = 500;

/** A finding with a `path` is about the setup. */
export async function judgeOutput(
  answer: string,
  headings: readonly string[],
  context: ProofContext,
): Promise<Finding[]> {
  const quoted = quotedIn(answer, headings);
  if (quoted.length === 0) return [];
  const transcript = await context.transcript();
  const size = transcript.size();
  if (size === 0)
    return [
      {
        rule: "no-transcript",
        severity: "warning",
        path: "This session",
        message: "There is no transcript, so the quoted output was not checked.",
      },
    ];
  const faults = faultsOfOutput(quoted, await printedIn(transcript, context));
  if (faults.length === 0) return [];
  await new Promise((resume) => setTimeout(resume, WAIT_MS));
  return transcript.size() === size ? faults : faultsOfOutput(quoted, await printedIn(transcript, context));
}
