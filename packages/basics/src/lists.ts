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

/** A run of items from a random place, for tidying a little at a time. */
export function randomSlice<Item>(items: readonly Item[], most: number): Item[] {
  const start = Math.floor(Math.random() * items.length);
  return [...items.slice(start, start + most), ...items.slice(0, Math.min(start, most))].slice(0, most);
}

/** Stops after the first item that matches. */
export function* upTo<Item>(items: Iterable<Item>, isLast: (item: Item) => boolean): Generator<Item> {
  for (const item of items) {
    yield item;
    if (isLast(item)) return;
  }
}

/** A table's own entry: a program may well be called `constructor`. */
export function lookUp<Value>(table: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** Whether a list of words, with spaces between them, has this one. Such lists cost nothing to load. */
export function among(words: string, word: string | undefined): boolean {
  return word !== undefined && !word.includes(" ") && ` ${words} `.includes(` ${word} `);
}
