import type { Finding } from "@nerviz/core";
import { type Corpus, nameOf } from "./corpus.js";
import { error, warning } from "./finding.js";
import { faultsOfLinks } from "./links.js";
import { checksumOf, entryOn } from "./manifest.js";
import { manifestOf } from "./options.js";
import { Quotes } from "./quotes.js";
import { faultsOfRules } from "./rules.js";

export function faultsOf(corpus: Corpus): Finding[] {
  const quotes = new Quotes(corpus);
  return [
    ...faultsOfSources(corpus),
    ...faultsOfLinks(corpus),
    ...corpus.pages.flatMap((page) => quotes.on(page).flatMap(({ fault }) => fault ?? [])),
    ...faultsOfRules(corpus, quotes),
  ];
}

function faultsOfSources(corpus: Corpus): Finding[] {
  const { listed, options } = corpus;
  const manifest = manifestOf(options);
  const described = new Set(corpus.pages.filter((page) => corpus.isIn("sources", page)).map(nameOf));
  const broken = (corpus.textOf(manifest) ?? "")
    .split("\n")
    .flatMap((line, index) =>
      line.trim() && !entryOn(line)
        ? error(
            "broken-manifest",
            manifest,
            "This line lists no source.",
            "Ask the user to take it out.",
            index + 1,
          )
        : [],
    );
  const unlisted = corpus.sources.flatMap((path) =>
    listed.has(path)
      ? []
      : error(
          "unlisted-source",
          path,
          "It is not in the manifest.",
          `List it with \`nerviz wiki add ${path}\`. If it is not text, convert it or move it away.`,
        ),
  );
  const ofListed = [...listed].flatMap(([path, { sha256 }]) => {
    const text = corpus.textOf(path);
    if (text === undefined)
      return error("missing-source", path, "It is in the manifest, and is gone.", "Restore it.");
    if (checksumOf(text) !== sha256)
      return error(
        "changed-source",
        path,
        "It has changed since it was listed.",
        "Restore it, and add the new text as another source.",
      );
    return described.has(nameOf(path))
      ? []
      : warning("no-page", path, "It has no page.", `Write ${options.pages}/sources/${nameOf(path)}.md.`);
  });
  return [...broken, ...unlisted, ...ofListed];
}
