import type { Behaviours, Call } from "../call.js";
import type { Files } from "../files.js";
import type { Options } from "../options.js";
import { basename, join } from "../paths.js";
import { isFound, isKnown, SOME_FILE, TOO_MANY } from "../text.js";

const COMMON = "~ t|target-directory= T|no-target-directory S|suffix= b backup? help version";

export const COPIERS: Behaviours = {
  cp: [
    `${COMMON} r|R|a|archive|recursive parents n|no-clobber s|l|link|symbolic-link preserve? no-preserve= reflink? sparse= update?`,
    (options, { files }) => {
      for (const [source, target] of destinations(options, files)) {
        if (!options.has("recursive") && files.kind(source) === "folder") continue;
        if (options.has("no-clobber") && files.kind(target) === "file") continue;
        backUp(options, files, target);
        copy(files, source, target);
      }
    },
  ],
  mv: [`${COMMON} n|no-clobber update?`, move],
  ln: [
    `${COMMON} s|symbolic n|h|no-dereference`,
    (options, { files }) => {
      const { words } = options;
      if (words.length === 1 && !options.has("target-directory"))
        return files.write(inside(".", words[0] ?? ""));
      // With -n, a link to a folder is replaced. That is what `ln -sfn` is used for.
      if (words.length === 2 && options.has("no-dereference") && !/(^|\/)\.{0,2}$/.test(words[1] ?? ""))
        return files.write(words[1] ?? "");
      for (const [, target] of destinations(options, files)) {
        backUp(options, files, target);
        files.write(target);
      }
    },
  ],
  install: [
    `${COMMON} d|directory m|mode= o|owner= g|group= s|strip strip-program= B= f=`,
    (options, { files }) => {
      if (options.has("directory")) for (const path of options.words) files.mkdir(path);
      else for (const [source, target] of destinations(options, files)) copy(files, source, target);
    },
  ],
  rsync: [
    `n|list-only|dry-run r|a|d|dirs|archive|recursive R|relative|parents remove-source-files e|rsh= f|filter= B|block-size= T|temp-dir=
     M|remote-option= exclude= include= exclude-from= include-from= files-from= rsync-path= chmod= chown= usermap= groupmap=
     backup-dir= suffix= partial-dir= compare-dest= copy-dest= link-dest= max-size= min-size= max-delete= timeout= contimeout=
     bwlimit= port= address= log-file= log-file-format= out-format= password-file= info= debug= modify-window= compress-level= iconv=
     del|delete-before|delete-during|delete-delay|delete-after|delete-excluded|delete`,
    synchronise,
  ],
  scp: ["r|recursive c= D= F= i= J= l= o= P= S= X=", synchronise],
};

export function move(options: Options, { files }: Pick<Call, "files">): void {
  for (const [source, target] of destinations(options, files)) {
    const there = files.kind(target);
    // A folder cannot take the place of a file.
    if ((options.has("no-clobber") && there) || (there === "file" && files.kind(source) === "folder"))
      continue;
    backUp(options, files, target);
    relocate(files, source, target);
  }
}

export function relocate(files: Files, source: string, target: string): void {
  place(files, source, target);
  files.delete(source, { moved: true });
}

export function copy(files: Files, source: string, target: string): void {
  const destination = files.resolve(target);
  files.read(source, destination?.startsWith("/dev/") ? undefined : destination);
  place(files, source, target);
}

/** Where a source lands in a folder. Whatever an unknown source is called, it lands in there. */
export function inside(folder: string, source: string): string {
  if (isKnown(source) || isFound(source) || source.includes(TOO_MANY))
    return join(folder, basename(source).replace(/^\.\.$/, "."));
  return join(folder, SOME_FILE);
}

function place(files: Files, source: string, target: string): void {
  const from = files.resolve(source);
  if (files.kind(source) === "folder" || /\/\.?$/.test(source)) files.tree(target, from ? { from } : {});
  else files.write(target, from ? { from } : {});
}

function destinations(options: Options, files: Files): [source: string, target: string][] {
  const sources = options.words;
  const given = options.value("target-directory");
  const last = given ?? sources.pop() ?? "";
  if (last === "") return [];
  const intoFolder =
    given !== undefined ||
    sources.filter(isKnown).length > 1 ||
    (!options.has("no-target-directory") && files.kind(last) === "folder") ||
    // `mv folder new/` renames, while a file can only go into the folder.
    (last.endsWith("/") && !options.has("no-target-directory") && files.kind(sources[0] ?? "") !== "folder");
  return sources.map((source) => [
    source,
    !intoFolder ? last : options.has("parents") ? join(last, source) : inside(last, source),
  ]);
}

function backUp(options: Options, files: Files, target: string): void {
  if (!options.has("b", "backup", "suffix") || files.kind(target) !== "file") return;
  place(files, target, target + (options.value("suffix") ?? "~"));
}

function deleteSurplus(source: string, target: string, call: Pick<Call, "files" | "findings">): void {
  const { files, findings } = call;
  const folder = files.resolve(target);
  for (const name of folder !== undefined && files.kind(source) === "folder"
    ? findings.disk.list(folder)
    : []) {
    if (!files.kind(join(source, name))) files.delete(join(target, name));
  }
}

function synchronise(options: Options, { files, findings }: Call): void {
  const isRemote = (path: string): boolean => /^(?![a-z]:[\\/])[^/]+:/i.test(path);
  const sources = options.words;
  const last = sources.pop() ?? "";
  if (options.has("dry-run")) return;
  for (const source of sources) {
    const remote = isRemote(source);
    const isFolder = source.endsWith("/") || (!remote && files.kind(source) === "folder");
    if (isFolder && !options.has("recursive", "files-from")) continue;
    const name = remote ? source.slice(source.indexOf(":") + 1) : source;
    const intoFolder = isFolder || sources.length > 1 || last.endsWith("/") || files.kind(last) === "folder";
    const target = options.has("parents")
      ? join(last, name)
      : intoFolder && !name.endsWith("/")
        ? inside(last, name)
        : last;
    // What the source lacks is deleted there.
    if (options.has("delete") && isFolder && !isRemote(last) && files.kind(target) === "folder") {
      files.tree(target);
      const spares = options.has("exclude", "exclude-from", "filter", "backup-dir");
      if (!remote && !spares) deleteSurplus(source, target, { files, findings });
    }
    if (isRemote(last)) {
      if (!remote) files.read(source);
    } else if (!remote) copy(files, source, target);
    else if (isFolder || /[*?]/.test(name)) files.tree(last);
    else files.edit(target);
    if (remote || !options.has("remove-source-files")) continue;
    if (isFolder) files.tree(source);
    else files.delete(source, { moved: true });
  }
}
