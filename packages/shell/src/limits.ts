/** Each lies well above real use, and keeps the worst input within a few seconds. */
export const LIMITS = {
  characters: 4_000_000,
  /** For a line of more than `untimedCharacters`: the parser's own work is not counted in steps. */
  seconds: 5,
  untimedCharacters: 20_000,
  nesting: 100,
  steps: 100_000,
  /** What one brace expression or glob may yield. */
  words: 10_000,
  wordsInRound: 32,
  /** Rounds of loops that are followed one by one, nested loops multiplied. */
  rounds: 2_000,
  /** Folders that one glob may list: for a program that reads or writes its operands, and for any other. */
  folders: 2_000,
  foldersInPassing: 8,
} as const;

/** Ends the analysis. The message becomes its `problem`. */
export class LimitExceeded extends Error {}

export const tooDeep = (): Error => new LimitExceeded(`It nests more than ${LIMITS.nesting} levels deep.`);
