/** By code unit, so that the order is the same in every locale. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Of items with one key, the last is kept. */
export function indexBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item> {
  const index = new Map<Key, Item>();
  for (const item of items) index.set(keyOf(item), item);
  return index;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The indices of the `count` largest values, largest first, and the earlier of two equals first. */
export function topIndices(values: ArrayLike<number>, count: number): number[] {
  if (count * 8 > values.length || count > 16) {
    return Array.from(values, (_, index) => index)
      .sort((a, b) => values[b]! - values[a]! || a - b)
      .slice(0, count);
  }
  const top: number[] = [];
  for (let index = 0; index < values.length; index++) {
    let place = top.length;
    while (place > 0 && values[top[place - 1]!]! < values[index]!) place--;
    if (place < count) top.splice(place, 0, index);
    if (top.length > count) top.pop();
  }
  return top;
}

/** Calls `compute` once with the distinct items, and gives each item its result. */
export async function onceEach<Item, Out>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  compute: (distinct: Item[]) => Promise<Out[]>,
  known = new Map<string, Out>(),
): Promise<Out[]> {
  const keys = items.map(keyOf);
  const fresh = new Map(items.map((item, index) => [keys[index]!, item] as const).filter(([key]) => !known.has(key)));
  const results = fresh.size > 0 ? await compute([...fresh.values()]) : [];
  for (const [index, key] of [...fresh.keys()].entries()) known.set(key, results[index]!);
  return keys.map((key) => known.get(key)!);
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

export function memoize<Key, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const made = new Map<Key, Made>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}
