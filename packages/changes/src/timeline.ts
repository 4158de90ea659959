interface Span {
  readonly start: number;
  readonly end: number;
}

/** Finds the spans that hold a moment, without a look at all the others. */
export class Timeline<Item extends Span> {
  private readonly items: readonly Item[];
  /** For each item, the latest end of it and all before it. */
  private readonly reach: readonly number[];

  constructor(items: readonly Item[]) {
    let latest = 0;
    this.items = items.toSorted((a, b) => a.start - b.start);
    this.reach = this.items.map(({ end }) => {
      latest = Math.max(latest, end);
      return latest;
    });
  }

  at(moment: number): Item[] {
    // Some file systems keep whole seconds.
    const latestStart = moment % 1000 === 0 ? moment + 999 : moment;
    let [low, high] = [0, this.items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.items[middle]?.start ?? 0) <= latestStart) low = middle + 1;
      else high = middle;
    }
    const found: Item[] = [];
    for (let index = low - 1; (this.reach[index] ?? -1) >= moment; index--) {
      const item = this.items[index] as Item;
      if (item.end >= moment) found.push(item);
    }
    return found.reverse();
  }
}
