// What the usual filters leave of a line. Where that cannot be told, the line goes through whole.
import { among, lookUp } from "@nerviz/basics";
import type { Program } from "@nerviz/core";
import { parseArguments } from "@nerviz/shell/options";
import { grep } from "./grep.js";
import type { Line } from "./lines.js";
import { sourceOf } from "./patterns.js";

type Filter = (lines: readonly Line[], program: Program) => readonly Line[];

const whole: Filter = (lines) => lines;
/** They print what they take in, at most in another order or encoding. */
const PASSING = [
  "cat tac sort shuf uniq tee tr nl less more bat batcat rev paste join comm column fold fmt expand strings zcat",
  "xxd od hexdump base64 iconv dd perl ruby envsubst echo printf Get-Content gc type Select-String sls",
].join(" ");

const FILTERS: Readonly<Record<string, Filter>> = {
  ...Object.fromEntries(["grep", "egrep", "fgrep", "ggrep", "rg", "ag", "ack"].map((name) => [name, grep])),
  ...{ sed, gsed: sed, awk, gawk: awk, cut, head, jq, yq: jq, tail: whole },
  diff: (lines, { argv }) => (argv.some((word) => /^-\w*q|^--brief/.test(word)) ? [] : lines),
  openssl: (lines, { argv }) =>
    argv.some((word) => among("-noout -pubout -out req x509 dgst", word)) ? [] : lines,
};

/** Nothing for a program that uses its input, and does not print it. */
export function filterOf({ name, git }: Program): Filter | undefined {
  if (git) return git.command === "grep" ? grep : undefined;
  return lookUp(FILTERS, name) ?? (among(PASSING, name) ? whole : undefined);
}

function head(lines: readonly Line[], { argv }: Program): readonly Line[] {
  const count = /^(?:-n ?|--lines=|-)(\d+)\b/.exec(argv.slice(1).join(" "))?.[1];
  const isOneFile = lines.every(({ origin }) => origin.isFile && origin === lines[0]?.origin);
  return count !== undefined && isOneFile ? lines.slice(0, Number(count)) : lines;
}

function cut(lines: readonly Line[], { argv }: Program): readonly Line[] {
  const options = parseArguments(argv.slice(1), "[ d|delimiter f|fields b|c|bytes|characters ]");
  const delimiter = options.has("fields") ? (options.value("delimiter") ?? "\t") : "";
  const ranges = (options.value("fields", "characters") ?? "1-").split(",").map((range) => range.split("-"));
  const isKept = (_: string, index: number): boolean =>
    ranges.some(
      ([from, to = from]) =>
        index + 1 >= Number(from || 1) && index + 1 <= Number(to || Number.POSITIVE_INFINITY),
    );
  if (options.has("complement")) return lines;
  return lines.map((line) => ({ ...line, text: line.text.split(delimiter).filter(isKept).join(delimiter) }));
}

/** `/address/` or none, and then `s/a/b/flags`, `p` or `d`. */
const SED_COMMAND =
  /\s*(?:\/((?:\\.|[^\\/])*)\/(!?))?\s*(?:s(.)((?:\\.|(?!\3)[^\\])*)\3((?:\\.|(?!\3)[^\\])*)\3(\w*)|([pd]))\s*(?:;|$)/gmy;

function sed(lines: readonly Line[], { argv }: Program): readonly Line[] {
  const options = parseArguments(argv.slice(1), "e|expression= n|silent|quiet E|r|regexp-extended");
  const script = (options.has("expression") ? options.values("expression") : options.words.slice(0, 1)).join(
    ";",
  );
  if (script.replace(SED_COMMAND, "") !== "") return lines;
  const expression = (pattern: string, flags = ""): RegExp =>
    new RegExp(
      sourceOf(pattern, options.has("regexp-extended") ? "extended" : "basic"),
      flags.replace(/[^gi]/gi, "").toLowerCase(),
    );
  return lines.flatMap((line) => {
    const printed: string[] = [];
    let { text } = line;
    for (const [, address, not, , pattern, replacement = "", flags = "", verb] of script.matchAll(
      SED_COMMAND,
    )) {
      const isAddressed = address === undefined || expression(address).test(text) !== (not === "!");
      if (!isAddressed && !(line.isGuess && verb !== "d")) continue;
      if (verb === "d") return printed.map((each) => ({ ...line, text: each }));
      const before = text;
      if (pattern !== undefined) text = text.replace(expression(pattern, flags), asReplacement(replacement));
      if (verb === "p" || (flags.includes("p") && (text !== before || line.isGuess))) printed.push(text);
    }
    return [...printed, ...(options.has("quiet") ? [] : [text])].map((each) => ({ ...line, text: each }));
  });
}

function asReplacement(sed: string): string {
  return sed.replace(/\\(.)|[&$]/gs, (sign, escaped?: string) => {
    if (escaped === undefined) return sign === "&" ? "$&" : "$$";
    return /\d/.test(escaped) ? `$${escaped}` : escaped;
  });
}

/** A program that prints only the first field, lengths and fixed text shows only names. */
function awk(lines: readonly Line[], { argv }: Program): readonly Line[] {
  const options = parseArguments(argv.slice(1), "+ [ F v f ]");
  const [script = ""] = options.words;
  const selector = /^\s*\/((?:\\.|[^\\/])*)\/\s*(\{[^{}]*\})?\s*$/.exec(script)?.[1];
  const selected = lines.filter(
    ({ text, isGuess }) => !selector || isGuess || new RegExp(sourceOf(selector, "extended")).test(text),
  );
  const printed =
    script
      .replace(/"(\\.|[^"\\])*"|length\([^()]*\)|\$\d+\s*(?=[=!]=|!?~|\?)/g, "")
      .match(/\bprintf?\b[^;}]*/g) ?? [];
  const printsNames =
    printed.length > 0 &&
    printed.every(
      (each) =>
        /^printf?[\s(]*[^\s(]/.test(each) &&
        !/[a-z$]/i.test(
          each
            .slice(6)
            .replaceAll("$1", "")
            .replace(/\bNR\b/g, ""),
        ),
    );
  const separator = options.value("F") ?? " ";
  return printsNames
    ? selected.map((line) => ({ ...line, text: line.text.split(separator)[0] ?? "" }))
    : selected;
}

function jq(lines: readonly Line[], { argv }: Program): readonly Line[] {
  return argv.some((word) => /(^|\|)\s*(keys(_unsorted)?(\[\])?|length|has\([^()]*\))\s*$/.test(word))
    ? []
    : lines;
}
