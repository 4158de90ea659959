import { type CommandContext, type Finding, type Health, health } from "@nerviz/core";
import { Corpus } from "./corpus.js";
import { faultsOf } from "./faults.js";
import type { Options } from "./options.js";

export function inspect(context: CommandContext<Options>): Finding[] {
  const corpus = new Corpus(context.root, context);
  if (corpus.files.size === 0) throw new Error(`${whyEmpty(context.options)} ${FIX}`);
  return faultsOf(corpus).map((finding) =>
    context.flags.complete ? { ...finding, severity: "error" } : finding,
  );
}

export function examine(context: CommandContext<Options>): Health[] {
  const { files, sources, pages } = new Corpus(context.root, context);
  return [
    files.size > 0
      ? health.pass(`Sources: ${sources.length}. Pages: ${pages.length}.`)
      : health.warn(whyEmpty(context.options), FIX),
  ];
}

const FIX = "Correct modes.wiki.raw and modes.wiki.pages, or write the first page.";

function whyEmpty({ raw, pages }: Options): string {
  return `There is no file in ${raw}/ or ${pages}/.`;
}
