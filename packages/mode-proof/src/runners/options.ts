import { type OptionSpec, type Options, parseOptions } from "@nerviz/shell/options";

export function parseWords(words: readonly string[], spec: OptionSpec): Options {
  return parseOptions(
    words.map((text) => ({ text, written: text })),
    spec,
  );
}

/** A spec for options that each take a value. */
export function valued(names: string): OptionSpec {
  return `[ ${names} ]`;
}

/** The operands before `--`. */
export function ownWords({ words, separator }: Options): string[] {
  return words.slice(0, separator);
}
