import { type CommandContext, type Health, health } from "@nerviz/core";
import { Corpus } from "./corpus.js";
import type { Options } from "./options.js";

export const FIX = "Correct modes.wiki.raw and modes.wiki.pages, or write the first page.";

export function examine(context: CommandContext<Options>): Health[] {
  const { files, sources, pages } = new Corpus(context.root, context);
  return [
    files.size > 0
      ? health.pass(`Sources: ${sources.length}. Pages: ${pages.length}.`)
      : health.warn(whyEmpty(context.options), FIX),
  ];
}

export function whyEmpty({ raw, pages }: Options): string {
  return `There is no file in ${raw}/ or ${pages}/.`;
}
