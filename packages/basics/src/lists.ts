export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Of items with the same key, the last stays. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Takes no item after the first that is last. */
export function* upTo<Item>(items: Iterable<Item>, isLast: (item: Item) => boolean): Generator<Item> {
  for (const item of items) {
    yield item;
    if (isLast(item)) return;
  }
}
