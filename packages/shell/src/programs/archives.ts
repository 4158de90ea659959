import type { Behaviour, Behaviours, Call } from "../call.js";
import type { Files } from "../files.js";
import { type Options, parseOptions } from "../options.js";
import { basename } from "../paths.js";
import { type Arg, isKnown, literal } from "../text.js";

const TAR = `c|r|u|A|append|update|concatenate|catenate|delete|create x|get|extract t|d|diff|compare|list f|file= C|cd|directory=
  O|to-stdout to-command= T|files-from= X|exclude-from= exclude= include= b|blocking-factor= g|listed-incremental= H|format=
  I|use-compress-program= K|starting-file= N|newer= V|label= L= F= strip|strip-components= transform= xform= owner= group= mode= mtime=
  sort= warning= remove-files one-top-level? P|absolute-names`;

const COMPRESSED = /\.(gz|bz2|xz|lzma|zst|z)$|(?<=\.t)(gz|bz2?|xz)$/i;

export const ARCHIVERS: Behaviours = {
  tar: [TAR, (_, call) => tar(parseOptions(withDashes(call.args), TAR), call)],
  unzip: [
    "d= P= O= I= l|t|p|c|v|z|Z|h|shows",
    (options, { files }) => {
      const [archive, ...members] = options.words;
      const folder = options.value("d") ?? ".";
      if (options.has("shows") || archive === undefined) return;
      if (members.length === 0 || options.has("j", "x", "C")) files.unpack(folder);
      else extract(files.in(folder), members);
    },
  ],
  zip: [
    "b= n= t= P|password= O|out|output-file= Z= s= m|move T|test x|i|exclude|include=",
    (options, { files, args }) => {
      const [archive, ...members] = options.words;
      if (!archive || archive === "-" || args.some(({ text }) => /^(-sf|--show-files|-h)$/.test(text)))
        return;
      if (options.has("test") && members.length === 0) return;
      files.write(
        options.value("output-file") ?? (basename(archive).includes(".") ? archive : `${archive}.zip`),
      );
      if (options.has("move") && options.has("include")) files.unknown();
      else if (options.has("move")) for (const path of members) files.delete(path, { moved: true });
    },
  ],
  gzip: compressor(".gz"),
  pigz: compressor(".gz"),
  bzip2: compressor(".bz2"),
  xz: compressor(".xz"),
  zstd: compressor(".zst"),
  gunzip: compressor(),
  bunzip2: compressor(),
  unxz: compressor(),
  unzstd: compressor(),
};

/** In `tar czf out.tgz`, the letters have no dash and take their values in order. */
function withDashes([first, ...rest]: readonly Arg[]): Arg[] {
  if (!first || !/^[a-z]+$/i.test(first.text)) return first ? [first, ...rest] : [];
  const options = [...first.text].flatMap((letter) => [
    literal(`-${letter}`),
    ...rest.splice(0, "fCTXbgHIKNVLF".includes(letter) ? 1 : 0),
  ]);
  return [...options, ...rest];
}

function tar(options: Options, { files }: Call): void {
  const base = options.values("directory").reduce((from, folder) => from.in(folder), files);
  const archive = options.value("file") ?? "-";
  if (options.has("create")) {
    files.output(archive);
    if (options.has("remove-files")) for (const path of options.words) base.delete(path, { moved: true });
  } else if (options.has("extract") && !options.has("to-stdout", "to-command")) {
    if (options.has("absolute-names")) files.unknown();
    const renames = options.has("strip-components", "transform", "xform", "one-top-level", "files-from");
    extract(base.in(options.value("one-top-level")), renames ? [] : options.words);
  }
}

/** Members that are named in full land under their names. Any others may land anywhere in the folder. */
function extract(folder: Files, members: readonly string[]): void {
  const areNamed = members.length > 0 && members.every((name) => isKnown(name) && !/^\/|[*?[]/.test(name));
  for (const name of areNamed ? members : ["."]) {
    if (/[^./]\.\w+$/.test(name)) folder.edit(name);
    else folder.tree(name);
  }
}

/** Replaces each file with one that has the extension or, when none is given, with one that has lost it. */
function compressor(extension?: string): Behaviour {
  return [
    "c|l|t|to-stdout|stdout|list|test|shows d|uncompress|decompress k|keep r|recursive S|suffix= T|threads= o= rm h|help V|version",
    (options, { files, name }) => {
      if (options.has("shows")) return;
      const keeps = name.endsWith("zstd") ? !options.has("rm") : options.has("keep");
      const suffix = options.has("decompress")
        ? undefined
        : extension && (options.value("suffix") ?? extension);
      for (const path of options.words.filter((word) => word !== "-")) {
        if (files.kind(path) === "folder") {
          if (options.has("recursive")) files.tree(path);
          continue;
        }
        files.write(
          options.value("o") ??
            (suffix
              ? path + suffix
              : path.replace(COMPRESSED, (found) => (found.startsWith(".") ? "" : "ar"))),
        );
        if (!keeps) files.delete(path, { moved: true });
      }
    },
  ];
}
