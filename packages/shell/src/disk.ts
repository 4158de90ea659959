import { namesIn, readText, statsOf } from "@nerviz/basics";
import { LIMITS } from "./limits.js";
import { collapse, foldersAbove, join } from "./paths.js";
import type { Write } from "./types.js";

export type Kind = "file" | "folder" | undefined;

/** The disk as a command finds it: the real one, with the line's earlier writes laid over it. */
export class Disk {
  /** The positions of the writes at each path, and of those anywhere below it. Built when first needed. */
  private readonly at = new Map<string, number[]>();
  private readonly below = new Map<string, number[]>();
  private indexed = 0;

  constructor(
    private readonly writes: readonly Write[],
    private readonly spend: (steps: number) => void,
  ) {}

  /** To be called when writes are taken back. */
  forget(): void {
    this.at.clear();
    this.below.clear();
    this.indexed = 0;
  }

  kind(spelled: string, before: number = this.writes.length): Kind {
    const path = collapse(spelled);
    this.index(before);
    const filled =
      this.below.get(path)?.findLast((index) => index < before && makes(this.writes[index] as Write)) ?? -1;
    let touched: Kind;
    for (const index of this.history(path, before)) {
      if (index <= filled) break;
      const write = this.writes[index] as Write;
      const { path: written, kind, from, append } = write;
      const rest = path.slice(collapse(written).length);
      if (kind === "delete") return touched;
      if (rest === "" && makes(write)) return kind === "write" ? "file" : "folder";
      if (rest === "" && append) touched = "file";
      const copied = kind === "tree" && from && this.kind(from + rest, index);
      if (copied) return copied;
    }
    if (filled >= 0) return "folder";
    const stats = statsOf(spelled);
    return stats ? (stats.isDirectory() ? "folder" : "file") : touched;
  }

  /** The names in a folder, sorted. */
  list(spelled: string, before: number = this.writes.length): string[] {
    const folder = collapse(spelled);
    const names = new Set(namesIn(spelled));
    this.index(before);
    const history = [...this.history(folder, before), ...(this.below.get(folder) ?? [])];
    this.spend(1 + (history.length + names.size) / 100);
    for (const index of history.filter((position) => position < before).sort((a, b) => a - b)) {
      const { path, kind, from } = this.writes[index] as Write;
      const place = collapse(path);
      if (place.length > folder.length) {
        const [name = "", deeper] = place.slice(join(folder, "").length).split("/");
        if (kind !== "delete") names.add(name);
        else if (deeper === undefined) names.delete(name);
      } else if (kind === "delete") names.clear();
      else if (kind === "tree" && from !== undefined) {
        for (const name of this.list(from + folder.slice(place.length), index)) names.add(name);
      }
    }
    return [...names].sort();
  }

  /** Undefined for a file that cannot be read, or that the line fills with something unknown. */
  text(spelled: string): string | undefined {
    const path = collapse(spelled);
    const last = this.writes.findLast((write) => collapse(write.path) === path);
    if (last) return last.append ? undefined : last.text;
    const stats = statsOf(spelled);
    if (!stats || stats.size > LIMITS.characters) return undefined;
    this.spend(stats.size / 1000);
    return readText(spelled);
  }

  /** The nearest folder, from this one upwards, that holds the name. */
  holderOf(name: string, start: string | undefined): string | undefined {
    if (start === undefined) return undefined;
    return [start, ...foldersAbove(start)].find((folder) => this.kind(join(folder, name)));
  }

  private index(before: number): void {
    if (before === 0) return;
    for (; this.indexed < this.writes.length; this.indexed++) {
      const place = collapse((this.writes[this.indexed] as Write).path);
      note(this.at, place, this.indexed);
      for (const folder of foldersAbove(place)) note(this.below, folder, this.indexed);
      this.spend(0.1);
    }
  }

  /** The positions of the writes at a path and at the folders above it, newest first: the first often settles it. */
  private *history(path: string, before: number): Generator<number> {
    if (before === 0) return;
    this.spend(0.1);
    const lists = [path, ...foldersAbove(path)].map((place) => this.at.get(place) ?? []);
    const cursors = lists.map((list) => ({ list, at: list.findLastIndex((position) => position < before) }));
    const positionOf = ({ list, at }: (typeof cursors)[number]): number => list[at] ?? -1;
    for (;;) {
      const newest = cursors.reduce((a, b) => (positionOf(a) >= positionOf(b) ? a : b));
      if (newest.at < 0) return;
      this.spend(0.15);
      yield positionOf(newest);
      newest.at--;
    }
  }
}

/** Whether a write shows that its path exists. A search of a missing folder, or a chmod, makes nothing. */
const makes = ({ kind, append, from }: Write): boolean =>
  kind === "tree" ? from !== undefined : kind !== "delete" && !append;

function note(index: Map<string, number[]>, path: string, position: number): void {
  const positions = index.get(path);
  if (positions) positions.push(position);
  else index.set(path, [position]);
}
