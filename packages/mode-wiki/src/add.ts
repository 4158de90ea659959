import { randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { isBinary } from "@nerviz/basics";
import { appendRecord } from "@nerviz/basics/records";
import type { CommandContext, Report } from "@nerviz/core";
import { Corpus, nameOf } from "./corpus.js";
import { checksumOf, type Listed, MANIFEST_VERSION } from "./manifest.js";
import { isSource, manifestOf, type Options } from "./options.js";

export function addSource(context: CommandContext<Options>): Report {
  const { operands, flags, options, root, cwd } = context;
  const [given, ...others] = operands;
  if (given === undefined || others.length > 0) context.wrongUsage("Name one file: nerviz wiki add talk.md");
  const { path, absolutePath } = context.locate(resolve(cwd, given));
  const text = context.read(absolutePath);
  if (!text?.trim() || isBinary(text))
    throw new Error(`${given} is missing, empty or no text. Save a recording or a PDF as text first.`);

  const [corpus, sha256] = [new Corpus(root, context), checksumOf(text)];
  const twin = [...corpus.listed].find(([, each]) => each.sha256 === sha256)?.[0];
  if (twin) return { text: `${twin} holds this text already.` };
  if (corpus.listed.has(path))
    throw new Error(
      `${path} has changed since it was listed. Restore it, and add the new text under another name.`,
    );

  const stored = isSource(path, options) ? path : store(text, given, corpus);
  const file = stored.slice(options.raw.length + 1);
  const entry: Listed = {
    file,
    sha256,
    origin: String(flags.origin ?? nameOf(file)),
    from: flags.from?.toString(),
    added: new Date(context.now()).toISOString().slice(0, 10),
  };
  appendRecord(join(root, manifestOf(options)), { version: MANIFEST_VERSION, ...entry });
  return { text: `Stored ${stored}. Its page is ${options.pages}/sources/${nameOf(file)}.md.` };
}

/** Under the first name that is free. A link appears whole or not at all, and fails if another writer was quicker. */
function store(text: string, given: string, corpus: Corpus): string {
  const { root, options } = corpus;
  const name =
    parse(given)
      .name.normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "source";
  const taken = new Set(corpus.sources.map(nameOf));
  const draft = join(root, options.raw, `.${randomUUID()}`);
  mkdirSync(join(root, options.raw), { recursive: true });
  writeFileSync(draft, text);
  try {
    for (let number = 1; ; number++) {
      const path = `${options.raw}/${name}${number > 1 ? `-${number}` : ""}.md`;
      try {
        if (!taken.has(nameOf(path))) linkSync(draft, join(root, path));
      } catch (error) {
        if (!existsSync(join(root, path))) throw error;
      }
      if (corpus.textOf(path) === text) return path;
    }
  } finally {
    rmSync(draft);
  }
}
