import type { Program } from "@nerviz/core";
import { isPlainName } from "@nerviz/secrets";
import type { Options } from "@nerviz/shell/options";
import { grepOptions, isRipgrep } from "./grep-options.js";
import type { Line } from "./lines.js";
import { sourceOf } from "./patterns.js";

export function grep(lines: readonly Line[], program: Program): readonly Line[] {
  const options = grepOptions(program);
  if (options.has("files-with-matches")) return [];
  const patterns = options.has("regexp") ? options.values("regexp") : options.words.slice(0, 1);
  const isUnknown = program.unresolved.some((index) => patterns.includes(program.argv[index] ?? ""));
  if (isUnknown || options.has("file")) return lines;

  const expression = expressionOf(patterns, options, program);
  const asksForPlain = patterns.flatMap((each) => each.match(/\w+/g) ?? "").every(isPlainName);
  const isSelected = (line: Line): boolean =>
    line.isGuess
      ? options.has("invert-match") || !asksForPlain
      : line.text.search(expression) >= 0 !== options.has("invert-match");
  const selected = lines.filter(isSelected);
  if (options.has("context", "passthru") || options.given.some(({ name }) => /^\d$/.test(name)))
    return lines.filter(({ origin }) => selected.some((line) => line.origin === origin));
  const replacement = options.value("replace");
  return selected.map((line) => {
    const kept = options.has("only-matching") ? (line.text.match(expression) ?? []).join("\n") : line.text;
    const isHidden = line.isGuess && kept === "" && patterns.some((each) => /=.*[*+]/.test(each));
    if (isHidden) return line;
    return { ...line, text: replacement === undefined ? kept : kept.replace(expression, replacement) };
  });
}

function expressionOf(patterns: readonly string[], options: Options, program: Program): RegExp {
  const isExtended = isRipgrep(program) || program.name === "egrep" || options.has("extended-regexp");
  const syntax =
    options.has("fixed-strings") || program.name === "fgrep" ? "fixed" : isExtended ? "extended" : "basic";
  const source = patterns
    .flatMap((each) => each.split("\n"))
    .map((each) =>
      sourceOf(each, syntax)
        .replace(/^\(\?i\)/, "")
        .replace(/^(.*)\\K/s, "(?<=$1)"),
    )
    .join("|");
  const [start, end] = options.has("line-regexp")
    ? ["^", "$"]
    : options.has("word-regexp")
      ? ["(?<!\\w)", "(?!\\w)"]
      : ["", ""];
  const ignoresCase = options.has("ignore-case") || patterns.some((each) => each.startsWith("(?i)"));
  return new RegExp(`${start}(?:${source})${end}`, ignoresCase ? "gi" : "g");
}
