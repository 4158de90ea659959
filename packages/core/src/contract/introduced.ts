import { groupBy } from "@nerviz/basics";

/** Each gives a key by which an old item and a new one count as the same. The strictest comes first. */
export type Likenesses<Item> = readonly ((item: Item) => string)[];

/** The items that have no counterpart among the earlier ones. Each earlier one excuses one, wherever it has moved. */
export function introduced<Item, Now extends Item>(
  earlier: readonly Item[],
  now: readonly Now[],
  likenesses: Likenesses<Item>,
): Now[] {
  const unpaired = new Set(earlier.keys());
  return likenesses.reduce(
    (rest, keyOf) => {
      const waiting = groupBy([...unpaired], (index) => keyOf(earlier[index] as Item));
      return rest.filter((item) => !unpaired.delete(waiting.get(keyOf(item))?.pop() ?? -1));
    },
    [...now],
  );
}
