// The sentences of the files in which a project tells its agents what to do.
import { posix } from "node:path";
import { proseOf } from "@nerviz/markdown";

const INSTRUCTIONS =
  /(^|\/)((CLAUDE|AGENTS|GEMINI)\.md|\.cursorrules|copilot-instructions\.md)$|(^|\/)\.(claude|cursor)\/rules\/.+\.mdc?$|^\.github\/instructions\/.+\.md$/i;
/** What a project ships for others to use is not its own rules. */
const NOT_ITS_OWN = /(^|\/)(templates?|examples?|fixtures?|__fixtures__|testdata|vendor|third_party)\//i;
const STARTS_A_BLOCK = /^\s*([-*+]\s|\d+[.)]\s|#|\||>|$)/;
const MAX_LENGTH = 1000;

export interface Sentence {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** The one before it in its paragraph or item. */
  readonly previous: string;
}

export function isInstructionFile(path: string): boolean {
  return INSTRUCTIONS.test(path) && !NOT_ITS_OWN.test(path);
}

/** The folder that a file's paths start from, and that its rules are about. */
export function homeOf(file: string): string {
  return posix.normalize(posix.dirname(file.replace(/(^|\/)\.(claude|cursor|github)\/.*/, "$1file")));
}

export function sentencesIn(file: string, markdown: string): Sentence[] {
  const blocks: { line: number; text: string }[] = [];
  let last = 0;
  for (const { number, text } of proseOf(markdown)) {
    const block = blocks.at(-1);
    const goesOn =
      block && number === last + 1 && !STARTS_A_BLOCK.test(text) && !/^(#|\||$)/.test(block.text);
    if (goesOn) block.text += `\n${text.trim()}`;
    else blocks.push({ line: number, text: text.replace(/^[\s>]*([-*+]\s+|\d+[.)]\s+)?(\[[ x]\] )?/, "") });
    last = number;
  }
  return blocks.flatMap(({ line, text }) => {
    let [at, previous] = [line, ""];
    // A full stop ends a sentence, unless it stands in a code span or an abbreviation.
    return (
      text.match(
        /(?:`[^`]{0,300}`|\b(?:e\.g|i\.e|etc|vs)\.|[^.!?]|[.!?](?![*_)]*(?:\s|$)))+[.!?]*[*_)]*\s*/g,
      ) ?? []
    ).flatMap((part) => {
      const sentence = { file, line: at, text: part.replace(/\s+/g, " ").trim(), previous };
      const isReadable = sentence.text !== "" && sentence.text.length <= MAX_LENGTH;
      [at, previous] = [at + part.split("\n").length - 1, isReadable ? sentence.text : ""];
      return isReadable ? sentence : [];
    });
  });
}
