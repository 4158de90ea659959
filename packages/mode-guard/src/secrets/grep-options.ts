import { among } from "@nerviz/basics";
import type { Program } from "@nerviz/core";
import { type Options, parseArguments } from "@nerviz/shell/options";

const COMMON = `[ e|regexp f|file m|max-count A|B|C|after-context|before-context|context ] i|ignore-case v|invert-match w|word-regexp
  x|line-regexp o|only-matching F|fixed-strings c|q|l|count|quiet|silent|files-without-match|files-with-matches`;
const GREP = `${COMMON} L|files-with-matches E|P|perl-regexp|extended-regexp [ d D include exclude exclude-dir label ] color? colour?`;
const RIPGREP = `${COMMON} files|count-matches|files-with-matches S|smart-case|ignore-case .|hidden u|unrestricted no-ignore-vcs|no-ignore
  [ g|iglob|glob t|type T|type-not r|replace d|max-depth M j E color colors sort sortr max-filesize type-add pre ignore-file ]`;

export function isRipgrep({ name }: Program): boolean {
  return among("rg ag ack", name);
}

export function grepOptions(program: Program): Options {
  const args = program.argv.slice(program.git ? program.argv.indexOf("grep") + 1 : 1);
  return parseArguments(args, isRipgrep(program) ? RIPGREP : GREP);
}

export function pathsGivenTo(options: Options): string[] {
  return options.words.slice(options.has("regexp", "file") ? 0 : 1);
}
