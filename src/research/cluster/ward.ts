// Ward's linkage merges the two clusters whose union adds the least variance. Following nearest neighbours until two
// are each other's finds the same merges as searching all pairs at each step, in quadratic time instead of cubic.

import { DisjointSets } from "./disjoint-sets.js";
import { cheapest, PairTable, type Point } from "./points.js";

interface Merge {
  a: number;
  b: number;
  height: number;
}

/** Stops at `clusters` if given, and otherwise before the first merge at `distance` or more. Equal points always merge. */
export function ward(points: readonly Point[], stop: { clusters?: number; distance?: number }): number[] {
  const { clusters, distance = 1.5 } = stop;
  const sets = new DisjointSets(points.length);
  let left = points.length;
  for (const { a, b, height } of merges(points)) {
    const done = clusters === undefined ? height >= distance : left <= clusters;
    if (done && height > 0) break;
    sets.join(a, b);
    left--;
  }
  return points.map((_, index) => sets.find(index));
}

/** Lowest first. A cluster goes by the index of one of its points. */
function merges(points: readonly Point[]): Merge[] {
  const table = new PairTable(points);
  const sizes = points.map(() => 1);
  const live = points.map((_, index) => index);
  const found: Merge[] = [];
  const chain: number[] = [];
  while (live.length > 1) {
    if (chain.length === 0) chain.push(live[0]!);
    const a = chain.at(-1)!;
    const b = chain.at(-2);
    const next = live[cheapest(live.length, (i) => (live[i] === a ? Infinity : table.get(a, live[i]!)))]!;
    // A tie goes to the link before, or the chain could run in a circle.
    if (b === undefined || table.get(a, next) < table.get(a, b)) {
      chain.push(next);
      continue;
    }
    chain.length -= 2;
    const gap = table.get(a, b);
    found.push({ a, b, height: Math.sqrt(gap) });
    live.splice(live.indexOf(a), 1);
    const [sizeA, sizeB] = [sizes[a]!, sizes[b]!];
    for (const c of live) {
      if (c === b) continue;
      const sizeC = sizes[c]!;
      // The Lance-Williams update.
      const total = (sizeA + sizeC) * table.get(a, c) + (sizeB + sizeC) * table.get(b, c) - sizeC * gap;
      table.set(b, c, total / (sizeA + sizeB + sizeC));
    }
    sizes[b] = sizeA + sizeB;
  }
  return found.sort((x, y) => x.height - y.height);
}
