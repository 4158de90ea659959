import type { CommandContext, Finding } from "@nerviz/core";
import { Corpus } from "./corpus.js";
import { FIX, whyEmpty } from "./doctor.js";
import { faultsOf } from "./faults.js";
import type { Options } from "./options.js";

export function inspect(context: CommandContext<Options>): Finding[] {
  const corpus = new Corpus(context.root, context);
  if (corpus.files.size === 0) throw new Error(`${whyEmpty(context.options)} ${FIX}`);
  return faultsOf(corpus).map((finding) =>
    context.flags.complete ? { ...finding, severity: "error" } : finding,
  );
}
