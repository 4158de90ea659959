// A quote is a block quote. Its last line links to its source: `> — [name](raw/name.md#L12)`.
import { shortened } from "@nerviz/basics/wording";
import type { Finding } from "@nerviz/core";
import { type Line, proseOf } from "@nerviz/markdown";
import { type Corpus, nameOf } from "./corpus.js";
import { error, warning } from "./finding.js";
import { linksOn } from "./links.js";
import { isSource } from "./options.js";
import { Words } from "./words.js";

const CREDIT = /(?:[—–]|--?)? ?\(?\[[^[\]]*\]\([^()]*\)\)?\.?$/;
const FORM = "End it with a line such as `> — [name](raw/name.md#L12)`, with the path from this file.";

export interface Quote {
  readonly line: number;
  readonly source?: string;
  readonly fault?: Finding;
}

export class Quotes {
  private readonly words = new Map<string, Words>();
  private readonly sourcesByName: ReadonlyMap<string, string>;

  constructor(private readonly corpus: Corpus) {
    this.sourcesByName = new Map(corpus.sources.map((path) => [nameOf(path), path]));
  }

  on(page: string): Quote[] {
    const blocks: Line[][] = [];
    for (const line of proseOf(this.corpus.textOf(page) ?? "")) {
      const [mark] = /^[\s*+-]*> ?/.exec(line.text) ?? [];
      if (mark === undefined) continue;
      const last = blocks.at(-1)?.at(-1);
      if (last?.number !== line.number - 1 || this.creditOn(last, page)) blocks.push([]);
      blocks.at(-1)?.push({ ...line, text: line.text.slice(mark.length) });
    }
    // `> [!NOTE]` is a box, and no quote.
    return blocks
      .filter((lines) => lines.some(({ text }) => text.trim()) && !lines[0]?.text.startsWith("[!"))
      .map((lines) => this.judge(lines, page));
  }

  private creditOn(line: Line, page: string): ReturnType<typeof linksOn>[number] | undefined {
    return linksOn(line, page, this.corpus).findLast(({ path }) => isSource(path, this.corpus.options));
  }

  private judge(lines: readonly Line[], page: string): Quote {
    const { corpus } = this;
    const [line = 1, isOfRule] = [lines[0]?.number, page === corpus.options.rules];
    const credit = this.creditOn(lines.at(-1) as Line, page);
    const source =
      credit?.path ?? (corpus.isIn("sources", page) ? this.sourcesByName.get(nameOf(page)) : undefined);
    if (!source)
      return {
        line,
        fault: (isOfRule ? error : warning)(
          "unsourced-quote",
          page,
          "This quote names no source.",
          FORM,
          line,
        ),
      };
    // Its link is dead, which is a fault of its own.
    if (!corpus.files.has(source)) return { line };

    const whole = lines
      .map(({ text }) => text)
      .join(" ")
      .replace(/\s+/g, " ")
      .trim();
    const text = (credit ? whole.replace(CREDIT, "") : whole).trim();
    const words = this.words.get(source) ?? new Words(corpus.textOf(source) ?? "");
    this.words.set(source, words);
    const found = words.lineOf(text);
    if (found === undefined)
      return {
        line,
        fault: error(
          "invented-quote",
          page,
          `${source} does not say: "${shortened(text, 120)}"`,
          "Copy its own words, with […] for a cut. Or take the quote out.",
          line,
        ),
      };

    const [from, to = from] = (
      /^L(\d+)(?:-L?(\d+))?$/
        .exec(credit?.place ?? "")
        ?.slice(1)
        .filter(Boolean) ?? []
    ).map(Number);
    const isPlaced =
      from === undefined ? !isOfRule : (words.lineOf(text, from) ?? Number.POSITIVE_INFINITY) <= (to ?? 0);
    return {
      line,
      source,
      fault: isPlaced
        ? undefined
        : error(
            "misplaced-quote",
            page,
            `This quote starts on line ${found} of ${source}.`,
            `End its link with #L${found}.`,
            line,
          ),
    };
  }
}
