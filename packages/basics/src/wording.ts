// What gives every message the same voice.

/** A name or a command, as messages set it off. */
export function code(text: string): string {
  return `\`${text}\``;
}

/** "a, b, c and 4 more". */
export function listOf(items: readonly string[], most = 5): string {
  const all = [...new Set(items)];
  return all.slice(0, most).join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
}

/** The same for items that each get a line. */
export function firstOf(lines: readonly string[], most = 10): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : [...lines];
}

/** "1 file", "1,200 files". */
export function plural(count: number, noun: string): string {
  // By hand, because `toLocaleString` loads the locale data.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, most: number): string {
  // Half of a surrogate pair is not valid text, and the API rejects it.
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function indented(text: string, width = 2): string {
  return text.replace(/^(?=.)/gm, " ".repeat(width));
}
