import { firstOf, indented, shortened } from "@nerviz/basics/wording";

const MOST_LISTED = 20;
const LONGEST_ITEM = 160;

/** One item a line. */
export function listed(items: readonly string[]): string {
  const lines = firstOf(items, MOST_LISTED).map((item) =>
    shortened(item, LONGEST_ITEM).replace(/\p{Cc}/gu, " "),
  );
  return indented(lines.join("\n"));
}
