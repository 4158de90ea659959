import type { Behaviours, Call } from "../call.js";
import { decodeEscapes } from "../escapes.js";
import { LIMITS } from "../limits.js";
import { type Options, parseOptions } from "../options.js";
import { derive, filledIn, isKnown, literal, TOO_MANY, UNKNOWN } from "../text.js";

const BASH = "+ c s n o= O= rcfile= init-file=";

/** Programs that turn text into commands. */
export const SHELLS: Behaviours = {
  bash: [
    BASH,
    (_, call) => {
      // `+x` switches an option off, and is no script.
      const options = parseOptions(
        call.args.map((arg) => derive(arg, arg.text.replace(/^\+(?=[a-z]+$)/i, "-"))),
        BASH,
      );
      const [first, ...parameters] = options.words;
      if (options.has("n")) return UNKNOWN;
      if (options.has("c")) return call.shell(first ?? "", parameters, call);
      if (first === "/dev/fd/63") call.files.unknown();
      if (first !== undefined && first !== "-" && first !== "/dev/stdin" && !options.has("s")) return UNKNOWN;
      const given = options.has("s") ? options.words : parameters;
      return call.shell(call.stdin.text, [call.name, ...given], { ...call, stdin: { text: UNKNOWN } });
    },
  ],
  su: [
    "c|command= s|shell= g|group= G|supp-group=",
    (options, call) =>
      options.has("command") ? call.shell(options.value("command") ?? "", [], call) : UNKNOWN,
  ],
  watch: [
    "+ n|interval= d|differences? q|equexit=",
    ({ words }, call) => void call.shell(words.join(" "), [], call),
  ],
  xargs: [
    `+ ~ 0|null a|arg-file= d|delimiter= E= e|eof? I= J= i|replace? L= l|max-lines? n|max-args= P|max-procs= R= S= s|max-chars= r|no-run-if-empty
     process-slot-var= help version`,
    xargs,
  ],
};

function xargs(options: Options, call: Call): string {
  const command = options.operands.length > 0 ? options.operands : [literal("echo")];
  const placeholder = options.value("I", "J", "replace") ?? (options.has("replace") ? "{}" : undefined);
  for (const path of options.values("arg-file")) call.files.read(path);
  const all = options.has("arg-file")
    ? [UNKNOWN]
    : itemsOf(call.stdin.text, options, placeholder !== undefined);
  const size = placeholder === undefined ? Math.max(1, Number(options.value("max-args")) || all.length) : 1;
  const items = all.length / size > LIMITS.rounds ? [TOO_MANY] : all;
  let output = "";
  for (
    let at = 0;
    at < Math.max(items.length, placeholder || options.has("no-run-if-empty") ? 0 : 1);
    at += size
  ) {
    const batch = items.slice(at, at + size);
    const argv = placeholder
      ? filledIn(command, placeholder, batch[0] ?? "")
      : [...command, ...batch.map(literal)];
    output += call.start(argv, { stdin: { text: UNKNOWN } });
  }
  return output;
}

function itemsOf(input: string, options: Options, byLine: boolean): string[] {
  if (input.includes(UNKNOWN)) return [UNKNOWN];
  const delimiter = options.has("null") ? "\0" : options.value("delimiter");
  // A list of found files has one line for each folder, whatever separator the search was asked for.
  if (delimiter !== undefined)
    return input.split(isKnown(input) ? decodeEscapes(delimiter) : "\n").filter(Boolean);
  if (/["'\\]/.test(input) || (isKnown(input) && options.has("L", "max-lines"))) return [UNKNOWN];
  return input
    .split(byLine ? "\n" : /\s+/)
    .map((item) => item.trimStart())
    .filter(Boolean);
}
