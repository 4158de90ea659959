import type { Behaviours, Call } from "../call.js";
import type { Files } from "../files.js";
import type { Options } from "../options.js";
import { basename, dirname, join } from "../paths.js";
import { UNKNOWN } from "../text.js";
import { writtenByAwk, writtenBySed } from "./editor-scripts.js";

/** Programs that run a script over files, and print the result or put it in their place. */
export const EDITORS: Behaviours = {
  sed: ["~ e|expression= f|file= i|I|in-place? l|line-length= help version", sed],
  awk: ["+ F|field-separator= v|assign= f|E|exec|file= e|source= i|include= l|load=", awk],
  perl: ["+ e|E|script= i|in-place? I= M? m? F? x? C? d? D? V? n|p|a|loops", oneLiner],
  ruby: ["+ e|script= i|in-place? I= r= C= E= F? x? W? n|p|loops", oneLiner],
  yq: [
    "i|inplace|in-place I|indent= o|output-format= p|input-format= from-file= expression= arg== argjson==",
    (options, { files }) => {
      const words = options.words.filter((word, index) => index > 0 || !/^(e|ea|eval|eval-all)$/.test(word));
      const paths = words.slice(options.has("from-file", "expression") || words.length === 1 ? 0 : 1);
      readOrEdit(
        files,
        options.has("in-place") ? paths.slice(0, 1) : paths,
        options.has("in-place") ? "" : undefined,
      );
    },
  ],
  sd: [
    "p|preview f|flags= n|max-replacements=",
    (options, { files }) =>
      readOrEdit(files, options.words.slice(2), options.has("preview") ? undefined : ""),
  ],
};

/** `backup` is the suffix for a copy of each file: empty for none, and undefined when they are only read. */
function readOrEdit(files: Files, paths: readonly string[], backup: string | undefined): void {
  for (const path of paths) {
    if (backup === undefined) {
      files.read(path);
      continue;
    }
    if (files.kind(path) === "folder") continue;
    const from = files.resolve(path);
    const copy = backup.includes("*")
      ? join(dirname(path), backup.replaceAll("*", basename(path)))
      : path + backup;
    if (backup) files.write(copy, from ? { from } : {});
    files.revise(path);
  }
}

const backupOf = (options: Options): string | undefined =>
  options.has("in-place") ? (options.value("in-place") ?? "") : undefined;

function sed(options: Options, { files, args }: Call): void {
  // BSD's -i always takes a value, so there the suffix is the next word.
  const next = args[args.findIndex(({ text }) => /^-[a-zA-Z]*[iI]$/.test(text)) + 1];
  const separate =
    backupOf(options) === "" &&
    next === options.operands[0] &&
    /^(\.[\w-]+|~)?$/.test(next?.text ?? "-") &&
    !files.kind(next?.text ?? "");
  const words = options.words;
  const backup = separate ? words.shift() : backupOf(options);
  const scripts = options.has("expression", "file") ? options.values("expression") : words.splice(0, 1);
  for (const path of options.values("file")) files.read(path);
  for (const path of writtenBySed(scripts.join("\n"))) files.write(path);
  readOrEdit(files, words, backup);
}

function awk(options: Options, { files }: Call): void {
  const words = options.words;
  const [program = ""] = options.has("file", "source") ? options.values("source") : words.splice(0, 1);
  for (const { path, append } of writtenByAwk(program)) files.fill(path, UNKNOWN, append);
  const inPlace = options.values("include").some((library) => /^inplace(\.awk)?$/.test(library));
  const suffix = options
    .values("assign")
    .find((assignment) => /^(inplace::suffix|INPLACE_SUFFIX)=/.test(assignment));
  const paths = words.filter((word) => !/^\w+=/.test(word));
  readOrEdit(files, paths, inPlace ? (suffix?.replace(/^[^=]*=/, "") ?? "") : undefined);
}

function oneLiner(options: Options, { files }: Call): void {
  if (options.has("in-place", "loops"))
    readOrEdit(files, options.words.slice(options.has("script") ? 0 : 1), backupOf(options));
}
