import { LRUCache } from "lru-cache";

/** Passes on only the items that were not asked for lately, even by a call that is still running. */
export function rememberBatches<Item, Out, Extra>(
  size: number,
  keyOf: (item: Item) => string,
  compute: (fresh: Item[], extra?: Extra) => Promise<Out[]>,
): (items: readonly Item[], extra?: Extra) => Promise<Out[]> {
  // Unlike `max`, `maxSize` sets no memory aside, which matters when there are many small topics.
  const known = new LRUCache<string, { batch: { results?: Promise<Out[]> }; index: number }>({
    maxSize: size,
    sizeCalculation: () => 1,
  });
  return async (items, extra) => {
    const batch: { results?: Promise<Out[]> } = {};
    const fresh: Item[] = [];
    const places = items.map((item) => {
      const key = keyOf(item);
      const place = known.get(key) ?? { batch, index: fresh.push(item) - 1 };
      known.set(key, place);
      return place;
    });
    batch.results = (async () => (fresh.length > 0 ? compute(fresh, extra) : []))().catch((error: unknown) => {
      for (const item of fresh) known.delete(keyOf(item));
      throw error;
    });
    const batches = [...new Set(places.map((place) => place.batch))];
    const results = new Map(await Promise.all(batches.map(async (own) => [own, (await own.results)!] as const)));
    return places.map((place) => results.get(place.batch)![place.index]!);
  };
}
