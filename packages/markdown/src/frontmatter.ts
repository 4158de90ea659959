export interface Frontmatter {
  /** What stands between the two `---` lines, with LF line ends. */
  readonly text: string;
  /** The line at which `text` starts, from 1. */
  readonly line: number;
  /** The line after the closing `---`. */
  readonly bodyLine: number;
}

const DELIMITER = /^---[ \t]*$/;

/** Nothing unless the very first line opens a block and a later one closes it. */
export function frontmatterOf(markdown: string): Frontmatter | undefined {
  return frontmatterIn(splitLines(markdown));
}

export function frontmatterIn(lines: readonly string[]): Frontmatter | undefined {
  if (!DELIMITER.test(lines[0] ?? "")) return undefined;
  const end = lines.findIndex((line, index) => index > 0 && DELIMITER.test(line));
  return end < 0 ? undefined : { text: lines.slice(1, end).join("\n"), line: 2, bodyLine: end + 2 };
}

export function splitLines(markdown: string): string[] {
  return markdown.split(/\r\n?|\n/);
}
