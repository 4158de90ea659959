import type { OptionSpec, Options } from "@nerviz/shell/options";

/** A spec for options that each take a value. */
export function valued(names: string): OptionSpec {
  return `[ ${names} ]`;
}

/** The operands before `--`. */
export function ownWords({ words, separator }: Options): string[] {
  return words.slice(0, separator);
}
