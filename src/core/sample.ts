import { createHash } from "node:crypto";
import { compare, groupBy, topIndices } from "./collections.js";
import type { Response } from "./result.js";

/** The most responses that key points are chosen on. A point that 0.2% make is in it twenty times. */
export const WIDE_SAMPLE = 10_000;
/** More copies of a campaign would add nothing, and take the places of other responses. */
const MOST_COPIES = 30;

const uniform = (text: string): number =>
  (createHash("sha1").update(text).digest().readUIntBE(0, 4) + 1) / (2 ** 32 + 1);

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
  const keys = items.map(describe).map(([text, weight]) => Math.log(uniform(text)) / weight);
  return topIndices(keys, size).map((index) => items[index]!);
}

/** A random sample in a random order, neither of which depends on the order of the rows. */
export function drawResponses(responses: readonly Response[], authorOf: (responseId: string) => string): Response[] {
  const keyed = [...groupBy(responses, ({ text }) => text).values()].flatMap((copies) =>
    [...groupBy(copies, ({ stance }) => stance).values()].flatMap((own) => {
      // Each copy has its own chance, and the first by id is drawn first.
      const keys = own.map(({ text, stance }, copy) => uniform(`${text}\n${stance}\n${copy}`)).sort((a, b) => a - b);
      return own.sort((a, b) => compare(a.id, b.id)).map((response, copy) => ({ response, key: keys[copy]! }));
    }),
  );
  const drawn: Response[] = [];
  const taken = new Map<string, number>();
  for (const { response } of keyed.sort((a, b) => a.key - b.key || compare(a.response.text, b.response.text))) {
    const author = authorOf(response.id);
    taken.set(author, (taken.get(author) ?? 0) + 1);
    if (taken.get(author)! <= MOST_COPIES && drawn.push(response) === WIDE_SAMPLE) break;
  }
  return drawn;
}
