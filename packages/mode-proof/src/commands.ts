import { resolve } from "node:path";
import { isBinary, readText } from "@nerviz/basics";
import type { CommandContext, Finding } from "@nerviz/core";
import { faultsOfAnswer } from "./answer.js";
import type { Options } from "./options.js";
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

  const findings = faultsOfAnswer(answer, context).map((fault) => ({ path, ...fault }));
  if (typeof flags.transcript === "string")
    return [...findings, ...(await faultsOfTranscript(flags.transcript, context))];
  if (options.cite || options.sections.length > 0) return findings;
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
