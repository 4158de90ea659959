// A quote is compared by its words and symbols. Case, accents, punctuation, emphasis and line ends do not count.

/** A cut that the quote shows. */
const CUT = /\[\s*(?:\.{3}|…)\s*\]|\((?:\.{3}|…)\)|\.{3}|…/;

export class Words {
  private readonly text: string;
  /** The offset at which each line starts. */
  private readonly starts: number[] = [];

  constructor(source: string) {
    let length = 0;
    const lines = source.split(/\r\n?|\n/).map((line) => {
      const words = wordsOf(line.replace(/^[\s>]+/, ""));
      this.starts.push(length);
      length += words.length;
      return words;
    });
    this.text = `${lines.join("")} `;
  }

  /** The line on which the quote starts: the first one from `from` on. */
  lineOf(quote: string, from = 1): number | undefined {
    const parts = quote.split(CUT).map(wordsOf).filter(Boolean);
    let [start, next]: [number | undefined, number] = [undefined, this.starts[from - 1] ?? this.text.length];
    for (const part of parts) {
      const found = this.text.indexOf(`${part} `, next);
      if (found < 0) return undefined;
      [start, next] = [start ?? found, found + part.length];
    }
    return start === undefined ? undefined : this.starts.findLastIndex((offset) => offset <= start) + 1;
  }
}

/** With a space before each. A script that has no spaces wraps anywhere, so each of its signs is a word. */
function wordsOf(text: string): string {
  const plain = text
    .replace(/\]\([^()\s]*\)|[`´]/g, " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\u00ad]/g, "");
  return (
    plain.match(
      /[\u3040-\u30ff\u3400-\u9fff]|[^\P{L}\u3040-\u30ff\u3400-\u9fff]+|\p{M}|(?<![\p{L}\d])-\d+|\d+|\p{S}/gu,
    ) ?? []
  )
    .map((word) => ` ${word}`)
    .join("");
}
