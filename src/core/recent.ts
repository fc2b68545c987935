// Memory of recent results, in bounded space: when the newer of two maps is full, the older is dropped.

export interface Recent<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value): void;
  delete(key: string): void;
}

/** Holds at least the last `size` entries, and at most twice as many. */
export function createRecent<Value>(size: number): Recent<Value> {
  let [newer, older] = [new Map<string, Value>(), new Map<string, Value>()];
  return {
    get: (key) => newer.get(key) ?? older.get(key),
    set(key, value) {
      if (newer.size >= size) [newer, older] = [new Map(), newer];
      newer.set(key, value);
    },
    delete(key) {
      newer.delete(key);
      older.delete(key);
    },
  };
}

/** Passes on only the items that were not asked for lately, even by a call that is still running. */
export function rememberBatches<Item, Out, Extra>(
  size: number,
  keyOf: (item: Item) => string,
  compute: (fresh: Item[], extra?: Extra) => Promise<Out[]>,
): (items: readonly Item[], extra?: Extra) => Promise<Out[]> {
  const known = createRecent<{ batch: { results?: Promise<Out[]> }; index: number }>(size);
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
