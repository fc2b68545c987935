import { createHash } from "node:crypto";
import { topIndices } from "../collections.js";

/**
 * A weighted sample without replacement (Efraimidis and Spirakis 2006). An item's random number is the hash of its
 * text, so the sample doesn't depend on the order of the items.
 */
export function sample<Item>(
  items: readonly Item[],
  size: number,
  describe: (item: Item) => [text: string, weight: number],
): Item[] {
  if (items.length <= size) return [...items];
  const keys = items.map(describe).map(([text, weight]) => {
    const uniform = (createHash("sha1").update(text).digest().readUInt32BE(0) + 1) / (2 ** 32 + 1);
    return Math.log(uniform) / weight;
  });
  return topIndices(keys, size).map((index) => items[index]!);
}
