import { sum } from "../../core/collections.js";

export type Counts = Map<string, number>;

export function countNgrams(tokens: readonly string[], n: number): Counts {
  const counts: Counts = new Map();
  for (let start = 0; start + n <= tokens.length; start++) {
    const gram = tokens.slice(start, start + n).join(" ");
    counts.set(gram, (counts.get(gram) ?? 0) + 1);
  }
  return counts;
}

/** How many of the candidate's n-grams are in a reference, each at most as often as in any one reference. */
export function sharedNgrams(candidate: Counts, references: readonly Counts[]): number {
  const most = (gram: string): number => references.reduce((best, own) => Math.max(best, own.get(gram) ?? 0), 0);
  return sum([...candidate].map(([gram, count]) => Math.min(count, most(gram))));
}
