import type { Behaviours, Call } from "../call.js";
import type { Options } from "../options.js";
import { dirname } from "../paths.js";
import { isKnown } from "../text.js";
import { namePatternsOf } from "./found.js";

/** Formatters count only when they are asked to rewrite, and only for the operands that they are given. */
export const FORMATTERS: Behaviours = {
  prettier: [
    "w|write|rewrite config= ignore-path= parser= plugin= log-level= print-width= tab-width= trailing-comma= end-of-line= cache-location=",
    rewrite,
  ],
  eslint: [
    "fix|rewrite c|config= ext= rule= f|format= o|output-file= max-warnings= ignore-pattern= parser= plugin= cache-location= fix-type=",
    rewrite,
  ],
  biome: [
    "write|fix|apply|apply-unsafe|rewrite config-path=",
    (options, call) => {
      if (options.has("rewrite")) editAll(options.words.slice(1), call);
    },
  ],
  ruff: [
    "fix-only|fix check|diff|shows config= exclude= extend-exclude= select= ignore= cache-dir= o|output-file=",
    (options, call) => {
      const [verb, ...paths] = options.words;
      if ((verb === "format" || options.has("fix")) && !options.has("shows")) editAll(paths, call);
    },
  ],
  black: [
    "check|diff|c|code|shows config= include= exclude= extend-exclude= force-exclude=",
    (options, call) => {
      if (!options.has("shows")) editAll(options.words, call);
    },
  ],
  gofmt: ["- w|rewrite r=", rewrite],
  goimports: ["- w|rewrite local=", rewrite],
  shfmt: ["- w|write|rewrite i|indent= ln|language-dialect=", rewrite],
  "clang-format": ["- i|rewrite style= fallback-style= assume-filename= lines=", rewrite],
};

function rewrite(options: Options, call: Call): void {
  if (options.has("rewrite")) editAll(options.words, call);
}

function editAll(operands: readonly string[], { files }: Call): void {
  // Their options are too many to list, so a bare word that names no file is taken for a value: `--prose-wrap always`.
  const isPath = (word: string): boolean =>
    !isKnown(word) || /[./*?{]/.test(word) || Boolean(files.kind(word));
  for (const path of operands.filter((word) => isPath(word) && !/^[!-]/.test(word))) {
    // Prettier and ESLint expand quoted globs themselves.
    const wildcard = path.search(/[*?{]/);
    const names = namePatternsOf([path]);
    if (wildcard < 0) files.edit(path);
    else files.tree(dirname(path.slice(0, wildcard + 1)), names.length > 0 ? { names } : {});
  }
}
