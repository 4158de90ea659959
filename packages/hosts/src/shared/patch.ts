// The format of `apply_patch`, which Codex, Copilot and OpenCode give to OpenAI's models.
import type { PatchedFile } from "@nerviz/core/engine";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/;
const FRAME = /^\*\*\* (Begin|End) Patch$/;
const END_OF_FILE = "*** End of File";

interface Section {
  readonly verb: string;
  readonly file: string;
  readonly lines: string[];
  target?: string;
}

interface Hunk {
  /** A line that comes before it, such as its function's first. */
  readonly anchor: string;
  readonly old: string[];
  readonly fresh: string[];
  isAtEnd?: boolean;
}

export function filesInPatch(patch: string): PatchedFile[] {
  return sectionsOf(patch).flatMap(({ verb, file, lines, target }): PatchedFile[] => {
    const gone = { file, kind: "delete", contentAfter: () => undefined } as const;
    if (verb === "Delete File") return [gone];
    if (verb === "Add File")
      return [
        { file, kind: "write", contentAfter: () => lines.map((line) => `${line.slice(1)}\n`).join("") },
      ];
    const contentAfter = (read: () => string | undefined): string | undefined =>
      applied(hunksOf(lines), read());
    if (target === undefined || target === file) return [{ file, kind: "write", contentAfter }];
    return [
      { ...gone, moved: true },
      { file: target, kind: "write", source: file, contentAfter },
    ];
  });
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.trim().split(/\r?\n/)) {
    // The hosts take a header with spaces around it too.
    const [, verb, name = ""] = HEADER.exec(line.trim()) ?? [];
    const open = sections.at(-1);
    if (verb === "Move to" && open) open.target = name.trim();
    else if (verb) sections.push({ verb, file: name.trim(), lines: [] });
    else if (!FRAME.test(line.trim())) open?.lines.push(line);
  }
  return sections;
}

function hunksOf(lines: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of lines) {
    const isHead = line.startsWith("@@");
    if (isHead || hunks.length === 0)
      hunks.push({ anchor: isHead ? line.slice(2).trim() : "", old: [], fresh: [] });
    const hunk = hunks.at(-1) as Hunk;
    if (line.trim() === END_OF_FILE) hunk.isAtEnd = true;
    if (isHead || hunk.isAtEnd) continue;
    if (!line.startsWith("+")) hunk.old.push(line.slice(1));
    if (!line.startsWith("-")) hunk.fresh.push(line.slice(1));
  }
  return hunks;
}

/** Nothing when a hunk has no place in the text. */
function applied(hunks: readonly Hunk[], text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const lines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  const [parts, added]: [string[][], string[][]] = [[], []];
  let [done, from] = [0, 0];
  for (const { anchor, old, fresh, isAtEnd } of hunks) {
    if (anchor) from = Math.max(from, placeOf([anchor], lines, from) + 1);
    if (old.length === 0) {
      added.push(fresh);
      continue;
    }
    const at = placeOf(old, lines, isAtEnd ? Math.max(from, lines.length - old.length) : from);
    if (at < 0) return undefined;
    parts.push(lines.slice(done, at), fresh);
    done = from = at + old.length;
  }
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  return [...parts, lines.slice(done), ...added]
    .flat()
    .map((line) => line + newline)
    .join("");
}

/** An exact match comes before one that differs in the spaces around its lines. */
function placeOf(wanted: readonly string[], lines: readonly string[], from: number): number {
  for (const plain of [String, (line: string): string => line.trim()]) {
    for (let at = from; at + wanted.length <= lines.length; at++)
      if (wanted.every((line, index) => plain(line) === plain(lines[at + index] ?? ""))) return at;
  }
  return -1;
}
