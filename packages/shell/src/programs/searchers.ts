import { among } from "@nerviz/basics";
import type { Behaviours, Call } from "../call.js";
import { type Options, parseOptions } from "../options.js";
import { derive, filledIn, literal, UNKNOWN } from "../text.js";
import { filtered, listFound, namePatternsOf } from "./found.js";

const FD = `e|extension= t|type= E|exclude= d|max-depth= min-depth= S|size= c|color= j|threads= o|owner= changed-within=
  changed-before= max-results=`;

export const SEARCHERS: Behaviours = {
  grep: [
    `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= d|directories= D|devices=
     include= exclude= exclude-from= exclude-dir= label= binary-files= group-separator= color? colour?
     r|R|dereference-recursive|recursive l|L|files-without-match|files-with-matches c|o|n|b|q|count|only-matching|line-number|reshapes`,
    (options, call) => search(options, call, options.has("recursive"), options.values("include")),
  ],
  rg: [
    `e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context= g|glob= iglob= t|type= T|type-not=
     type-add= d|max-depth= max-filesize= M|max-columns= j|threads= E|encoding= r|replace= color= colors= sort= sortr=
     pre= pre-glob= ignore-file= engine= path-separator= context-separator= files
     l|files-without-match|files-with-matches c|o|n|b|q|count|only-matching|line-number|reshapes`,
    (options, call) =>
      search(
        options,
        call,
        options.has("files", "files-with-matches"),
        namePatternsOf(options.values("glob")),
      ),
  ],
  fd: ["+", (_, call) => fd(call)],
};

function search(options: Options, call: Call, recursive: boolean, names: readonly string[]): string {
  const paths = options.words.slice(options.has("regexp", "file", "files") ? 0 : 1);
  if (!options.has("files")) for (const path of [...options.values("file"), ...paths]) call.files.read(path);
  if (options.has("files", "files-with-matches")) {
    if (paths.length > 0) return recursive ? listFound(call, paths, names) : `${paths.join("\n")}\n`;
    return recursive ? listFound(call, ["."], names) : UNKNOWN;
  }
  return paths.length > 0 || recursive || options.has("reshapes", "replace") ? UNKNOWN : filtered(call.stdin);
}

function fd(call: Call): string {
  const own = [...call.args];
  const split = own.findIndex(({ text }) => among("-x -X --exec --exec-batch", text));
  const given = split < 0 ? [] : own.splice(split).slice(1);
  const options = parseOptions(own, FD);
  const [, ...roots] = options.words;
  const names = options.values("extension").map((extension) => `*.${extension}`);
  const found = listFound(call, roots.length > 0 ? roots : ["."], names);
  if (given.length === 0) return found;
  // `{.}`, `{/}` and the like stand for parts of the path.
  const command = given.map((arg) => derive(arg, arg.text.replace(/\{[/.]+\}/g, UNKNOWN)));
  if (!given.some(({ text }) => /\{[/.]*\}/.test(text))) command.push(literal("{}"));
  for (const path of found.split("\n").slice(0, -1)) call.start(filledIn(command, "{}", path));
  return UNKNOWN;
}
