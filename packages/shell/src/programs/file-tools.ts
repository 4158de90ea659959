import type { Behaviour, Behaviours, Call } from "../call.js";
import type { Options } from "../options.js";
import { basename, dirname } from "../paths.js";
import { isKnown, UNKNOWN } from "../text.js";

function remove(options: Options, { files }: Call): void {
  const recursive = options.has("recursive");
  const emptied = options.operands.filter(({ everyEntry, text }) => recursive && everyEntry && isKnown(text));
  for (const folder of new Set(emptied.map(({ text }) => dirname(text))))
    files.tree(folder, { names: ["*"] });
  for (const path of options.words) {
    // Without -r a folder stays, and `rm *` is no threat to it.
    if (recursive || options.has("dir") || files.kind(path) !== "folder") files.delete(path);
  }
}

function changeAttributes(paths: readonly string[], options: Options, { files }: Call): void {
  for (const path of paths) {
    if (options.has("recursive") && files.kind(path) === "folder") files.tree(path);
    else files.touch(path);
  }
}

const CHOWN: Behaviour = [
  "~ R|recursive reference= from=",
  (options, call) => changeAttributes(options.words.slice(options.has("reference") ? 0 : 1), options, call),
];

function deleter(destroys: boolean): Behaviour {
  return [
    "",
    ({ words }, { files }) => {
      for (const path of words) files.delete(path, { destroys });
    },
  ];
}

export const FILE_TOOLS: Behaviours = {
  rm: ["~ r|R|recursive d|dir f|force interactive? preserve-root? help version", remove],
  unlink: ["", remove],
  rimraf: deleter(true),
  trash: deleter(false),
  rmdir: [
    "~ p|parents",
    (options, { files, findings }) => {
      const isEmpty = (path: string): boolean => {
        const folder = files.resolve(path);
        return folder === undefined || findings.disk.list(folder).length === 0;
      };
      // A search that deletes may have emptied it.
      const unsure = findings.writes.some(({ kind }) => kind === "tree");
      for (const operand of options.words) {
        let path = operand;
        while (isEmpty(path) || (unsure && path === operand)) {
          files.delete(path, { destroys: false });
          path = dirname(path);
          if (!options.has("parents") || !isKnown(path) || /^\.{0,2}$/.test(basename(path))) break;
        }
      }
    },
  ],
  shred: [
    "~ n|iterations= s|size= random-source= u remove?",
    (options, { files }) => {
      for (const path of options.words) {
        if (options.has("u", "remove")) files.delete(path);
        else files.write(path);
      }
    },
  ],
  mkdir: [
    "~ m|mode= p|parents help version",
    ({ words }, { files }) => {
      for (const path of words) files.mkdir(path);
    },
  ],
  mkfifo: ["m|mode=", (options, call) => changeAttributes(options.words, options, call)],
  touch: [
    "~ c|no-create d|date= r|reference= t= A= time= help version",
    (options, { files }) => {
      for (const path of options.words) {
        if (!options.has("no-create") || !isKnown(path) || files.kind(path)) files.touch(path);
      }
    },
  ],
  truncate: [
    "~ s|size= r|reference= help version",
    (options, { files }) => {
      for (const path of options.words) files.fill(path, options.value("size") === "0" ? "" : UNKNOWN, false);
    },
  ],
  chmod: [
    "~ R|recursive reference= help version",
    // A mode such as `-x` looks like an option.
    (options, call) =>
      changeAttributes(options.words.slice(options.has("reference", ..."rwxXst") ? 0 : 1), options, call),
  ],
  chown: CHOWN,
  chgrp: CHOWN,
  tee: [
    "~ a|append output-error? help version",
    (options, { files, stdin }) => {
      for (const path of options.words) files.fill(path, stdin.text, options.has("append"));
      return stdin.text;
    },
  ],
  sponge: [
    "a",
    (options, { files, stdin }) => files.fill(options.words[0] ?? "", stdin.text, options.has("a")),
  ],
  dd: [
    "",
    ({ words }, { files }) => {
      for (const word of words) {
        if (word.startsWith("if=")) files.read(word.slice(3));
        if (word.startsWith("of=")) files.write(word.slice(3));
      }
    },
  ],
  split: [
    "a|suffix-length= b|bytes= C|line-bytes= l|lines= n|number= t|separator= p= additional-suffix= filter=",
    (options, { files }) => {
      const [input = "-", prefix = "x"] = options.words;
      files.read(input);
      if (options.has("filter") || !isKnown(prefix)) files.unknown();
      else files.tree(dirname(`${prefix}*`), { names: [basename(`${prefix}??*`)] });
    },
  ],
};
