/**
 * What is not known about a text is marked inside it, with Unicode's noncharacters. So a partly known value
 * goes through variables, pipes and `sh -c` like any string, and whatever is built from it stays marked.
 */

/** Any text. */
export const UNKNOWN = "\uFDD0";
/** Stands for more words than the limits allow. */
export const TOO_MANY = "\uFDD1";
/** Some path below the folder that precedes it. The marks after this one also tell its name: see `Findings`. */
export const SOME_FILE = "\uFDD2";
export const LAST_MARK = "\uFDEF";

/** One word of a command, after expansion. */
export interface Arg {
  readonly text: string;
  /** The word that it came from. */
  readonly written: string;
  /** It came from a glob whose last segment is `*`. */
  readonly everyEntry?: boolean;
}

export const literal = (text: string): Arg => ({ text, written: text });

/** Another text for the same word, such as the value in `--output=file`. */
export const derive = (arg: Arg, text: string): Arg => ({ text, written: arg.written });

/** A command with its placeholders filled in, as by `xargs -I` or `find -exec`. */
export const filledIn = (command: readonly Arg[], placeholder: string, value: string): Arg[] =>
  command.map((arg) => derive(arg, arg.text.split(placeholder).join(value)));

/** A loop, like others on the common path: compiling a regular expression costs more than analysing a command. */
export function firstMark(text: string): number {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0xfdd0 && code <= 0xfdef) return at;
  }
  return -1;
}

export const hasAny = (text: string, characters: string): boolean =>
  [...characters].some((character) => text.includes(character));

export const isKnown = (text: string): boolean => firstMark(text) < 0;

/** Whether it is a known folder, the mark of some file in it, and at most a known suffix. */
export function isFound(text: string): boolean {
  const at = firstMark(text);
  const suffix = text.slice(at + 1);
  return text.charAt(at) >= SOME_FILE && isKnown(suffix) && !suffix.includes("/");
}

export const withoutMarks = (text: string): string => text.replace(/[\uFDD0-\uFDEF]/g, "…");

export const show = (arg: Arg): string => (isKnown(arg.text) ? arg.text : withoutMarks(arg.written));

/** The output of something that may not run, or may run many times. */
export const perhaps = (output: string): string => (output === "" ? "" : UNKNOWN);
