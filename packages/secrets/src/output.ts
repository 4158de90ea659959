import { stripVTControlCharacters } from "node:util";
import { shortened } from "@nerviz/basics/wording";
import { maskSecrets } from "./mask.js";

const LONGEST_LINE = 300;
const MOST_READ = 100_000;

/** The first or the last lines of a program's output, fit to show. Half a secret is not known for one, so it masks and then cuts. */
export function shownLines(output: string, from: "first" | "last", count: number): string[] {
  const part = from === "first" ? output.slice(0, MOST_READ) : output.slice(-MOST_READ);
  const lines = maskSecrets(stripVTControlCharacters(part))
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  return (from === "first" ? lines.slice(0, count) : lines.slice(-count)).map((line) =>
    shortened(line, LONGEST_LINE)
      .replace(/\p{Cc}/gu, " ")
      .trimEnd(),
  );
}
