import type { Invocation } from "./command.js";

/** A model's text must not move the cursor or recolour the terminal of the person who reads it. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function printReport<Report extends { readonly version: number }>(
  report: Report,
  textOf: (report: Report) => string,
  { flags }: Pick<Invocation, "flags">,
): void {
  console.log(flags.json ? JSON.stringify(report, null, 2) : printable(textOf(report)));
}

/** Each label once, with its values below each other. */
export function labelled(rows: Readonly<Record<string, readonly string[]>>): string {
  const width = Math.max(...Object.keys(rows).map(({ length }) => length)) + 2;
  return Object.entries(rows)
    .flatMap(([label, values]) =>
      values.map((value, index) => (index === 0 ? label : "").padEnd(width) + value),
    )
    .join("\n");
}
