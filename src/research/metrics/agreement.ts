// Krippendorff's alpha: 1 less the disagreement within items, over the disagreement among all ratings.

import { sum } from "../../core/collections.js";

/** Whether ratings are only different, also in order, or also evenly spaced. */
export type Level = "nominal" | "ordinal" | "interval";

/** Takes the ratings that each item got, however many. Null where no item has two, or all of them are the same. */
export function krippendorffAlpha(items: readonly (readonly number[])[], level: Level): number | null {
  const paired = items.filter(({ length }) => length > 1);
  const all = paired.flat();
  const counts = tally(all);
  const midRank = (value: number): number =>
    sum([...counts].map(([other, count]) => (other < value ? count : other === value ? count / 2 : 0)));
  const distance = (a: number, b: number): number =>
    level === "nominal" ? Number(a !== b) : (level === "ordinal" ? midRank(a) - midRank(b) : a - b) ** 2;
  const disagreement = (ratings: readonly number[]): number => {
    const own = [...tally(ratings)];
    return sum(own.flatMap(([a, m]) => own.map(([b, n]) => m * n * distance(a, b)))) / (ratings.length - 1);
  };
  return counts.size > 1 ? 1 - sum(paired.map(disagreement)) / disagreement(all) : null;
}

function tally(values: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
