import type { Behaviour, Behaviours, Call } from "../call.js";
import type { Options } from "../options.js";
import { UNKNOWN } from "../text.js";
import { filtered } from "./found.js";

function readAll({ words }: Options, { files }: Call): void {
  for (const path of words) files.read(path);
}

function filter(options: Options, call: Call): string {
  readAndOutput(options, call);
  return options.words.length === 0 ? filtered(call.stdin) : UNKNOWN;
}

/** `program input output` */
function convert({ words: [input, output] }: Options, { files }: Call): void {
  if (input) files.read(input);
  if (output) files.output(output);
}

function readAndOutput(options: Options, call: Call): void {
  readAll(options, call);
  for (const path of options.values("output")) call.files.output(path);
}

const PLAIN: Behaviour = ["", readAll];

export const READERS: Behaviours = {
  cat: [
    "",
    (options, call) => {
      readAll(options, call);
      return options.given.length === 0 && ["", "-"].includes(options.words.join(" "))
        ? call.stdin.text
        : UNKNOWN;
    },
  ],
  head: ["n|lines= c|bytes=", filter],
  tail: ["n|lines= c|bytes= b= s|sleep-interval= pid=", filter],
  tac: ["s|separator=", filter],
  sort: [
    "~ o|output= k|key= t|field-separator= S|buffer-size= T|temporary-directory= parallel= batch-size= files0-from= random-source= compress-program= sort=",
    filter,
  ],
  shuf: ["o|output= n|head-count= i|input-range= random-source=", filter],
  uniq: [
    "f|skip-fields= s|skip-chars= w|check-chars=",
    (options, call) =>
      options.words.length + options.given.length === 0 ? filtered(call.stdin) : convert(options, call),
  ],
  xxd: ["- c|cols= g|groupsize= l|len= s|seek= o|offset= n|name= R=", convert],
  base64: ["w|wrap= b|break= o|output=", readAndOutput],
  iconv: ["f|from-code= t|to-code= o|output=", readAndOutput],
  cut: ["b|bytes= c|characters= d|delimiter= f|fields= output-delimiter=", readAll],
  diff: ["U= C= I|ignore-matching-lines= x|exclude= X|exclude-from= L|label= W|width= F= S= D=", readAll],
  nl: ["b= d= f= h= i= l= n= s= v= w=", readAll],
  od: ["A= j= N= S= t= w?", readAll],
  hexdump: ["e= f= n= s=", readAll],
  strings: ["n|bytes= t|radix= e|encoding=", readAll],
  paste: ["d|delimiters=", readAll],
  join: ["a= e= j= o= t= v= 1= 2=", readAll],
  column: ["c= s= o= N=", readAll],
  fold: ["w|width=", readAll],
  fmt: ["w|width= p|prefix= g|goal=", readAll],
  expand: ["t|tabs=", readAll],
  less: ["b= h= j= p|pattern= P= t= x= y= z=", readAll],
  bat: ["l|language= r|line-range= H|highlight-line= style= theme= color= paging= wrap= tabs=", readAll],
  more: PLAIN,
  rev: PLAIN,
  comm: PLAIN,
  zcat: PLAIN,
  jq: [
    "f|from-file arg== argjson== slurpfile== rawfile== indent= L= args jsonargs",
    (options, { files }) => {
      const inputs = options.has("args", "jsonargs")
        ? []
        : options.words.slice(options.has("from-file") ? 0 : 1);
      const named = options.values("slurpfile", "rawfile").filter((_, index) => index % 2 === 1);
      for (const path of [...named, ...inputs]) files.read(path);
    },
  ],
  openssl: [
    "- in|input= out|output= keyout|output=",
    (options, { files }) => {
      for (const path of options.values("input")) files.read(path);
      for (const path of options.values("output")) files.output(path);
    },
  ],
};
