import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Finding } from "@nerviz/core";
import { type Line, linkTargetsOn, proseOf, withoutCodeSpans } from "@nerviz/markdown";
import type { Corpus } from "./corpus.js";
import { error } from "./finding.js";
import { isInCorpus } from "./options.js";

export interface Link {
  readonly written: string;
  readonly path: string;
  /** What follows the `#`. */
  readonly place: string;
  readonly line: number;
}

export function linksOn({ text, number: line }: Line, page: string, corpus: Corpus): Link[] {
  const byPath = linkTargetsOn(text).flatMap(({ path: written, fragment: place }) =>
    written === "" || /^([a-z][\w+.-]*:|\/)/i.test(written)
      ? []
      : { written, place, line, path: posix.join(posix.dirname(page), written) },
  );
  const byName = Array.from(
    withoutCodeSpans(text).matchAll(/\[\[([^[\]|#]+)[^[\]]*\]\]/g),
    ([, written = ""]) => ({
      written,
      place: "",
      line,
      path: corpus.pageNamed(written.trim()) ?? `${corpus.options.pages}/${written}`,
    }),
  );
  return [...byPath, ...byName];
}

export function faultsOfLinks(corpus: Corpus): Finding[] {
  const { options, root, files, pages } = corpus;
  const [index, hot, log] = ["index", "hot", "log"].map((name) => `${options.pages}/${name}.md`) as [
    string,
    string,
    string,
  ];
  // The log cannot be mended, so it may name pages that are gone.
  const links = new Map(
    [...pages, options.rules]
      .filter((page) => page !== log)
      .map((page) => [
        page,
        proseOf(corpus.textOf(page) ?? "").flatMap((line) => linksOn(line, page, corpus)),
      ]),
  );
  const targets = new Map([...links].map(([page, own]) => [page, new Set(own.map(({ path }) => path))]));
  const exists = (path: string): boolean =>
    files.has(path) ||
    ((path === options.rules || !isInCorpus(path, options) || !posix.extname(path)) &&
      existsSync(join(root, path)));
  const isPair = (a: string, b: string): boolean => corpus.isIn("sources", a) && corpus.isIn("topics", b);

  const ofLinks = [...links].flatMap(([page, own]) =>
    own.flatMap(({ written, path, line }) => {
      if (!exists(path))
        return error(
          "dead-link",
          page,
          `The link to ${written} leads nowhere.`,
          "Correct it, or write that page.",
          line,
        );
      return (isPair(page, path) || isPair(path, page)) && targets.get(path)?.has(page) === false
        ? error(
            "one-way-link",
            page,
            `${path} does not link back.`,
            "A source and a topic link both ways. Add the link there.",
            line,
          )
        : [];
    }),
  );
  const reached = new Set([index, hot, log]);
  for (const page of reached) for (const path of targets.get(page) ?? []) reached.add(path);
  return [
    ...ofLinks,
    ...pages.flatMap((page) =>
      reached.has(page)
        ? []
        : error("orphan", page, "No link leads here from the index.", `List it in ${index}.`),
    ),
  ];
}
