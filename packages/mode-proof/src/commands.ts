import { resolve } from "node:path";
import { isBinary, lookUp, readText } from "@nerviz/basics";
import type { CommandContext, Finding } from "@nerviz/core";
import { faultsOfAnswer } from "./answer.js";
import type { Options } from "./options.js";
import { printedIn } from "./output/printed.js";
import { faultsOfOutput, quotedIn } from "./output/quoted.js";
import { faultsOfTranscript } from "./replay.js";

export async function checkByHand(context: CommandContext<Options>): Promise<Finding[]> {
  const { operands, flags, options, cwd } = context;
  const [file, ...others] = operands;
  if (file === undefined || others.length > 0)
    context.wrongUsage("Name one file that holds the answer: nerviz proof answer.md");
  const { path, absolutePath } = context.locate(resolve(cwd, file));
  const answer = readText(absolutePath);
  if (answer === undefined || isBinary(answer))
    throw new Error(`${file} is not a text file that can be read. Correct the path.`);

  const profile = flags.profile === undefined ? options : lookUp(options.profiles, String(flags.profile));
  if (!profile) context.wrongUsage(`"${flags.profile}" is not among modes.proof.profiles.`);
  const placed = (faults: readonly Finding[]): Finding[] => faults.map((fault) => ({ path, ...fault }));
  const findings = placed(faultsOfAnswer(answer, profile, context));
  if (typeof flags.transcript === "string") {
    const ofRuns = await faultsOfTranscript(flags.transcript, context);
    const printed = await printedIn(await context.openTranscript(flags.transcript), context);
    return [...findings, ...placed(faultsOfOutput(quotedIn(answer, profile.output), printed)), ...ofRuns];
  }
  if (options.cite || profile.sections.length > 0) return findings;
  const fix = "Set modes.proof.sections or modes.proof.cite, or give a --transcript.";
  return [
    {
      rule: "nothing-to-check",
      severity: "warning",
      path,
      message: "The config asks nothing of an answer.",
      fix,
    },
  ];
}
