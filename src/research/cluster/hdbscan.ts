// HDBSCAN (Campello et al.) is DBSCAN at every distance at once: single linkage over distances that are stretched where
// points are sparse, from which the clusters that last longest are kept ("excess of mass").

import { DisjointSets } from "./disjoint-sets.js";
import { cheapest, PairTable, type Point } from "./points.js";

interface Edge {
  a: number;
  b: number;
  length: number;
}

/** A cluster as it grows, from its densest part outwards. */
interface Branch {
  members: number[];
  /** Summed over the members: the density (1 / distance) at which each came to this branch. */
  arrivals: number;
  /** The best clusters within it, and their summed stability. */
  chosen: number[][];
  stability: number;
}

export function hdbscan(points: readonly Point[], minClusterSize: number, minSamples: number): number[] {
  const sets = new DisjointSets(points.length);
  const branches = points.map((_, i): Branch => ({ members: [i], arrivals: 0, chosen: [], stability: 0 }));
  const isCluster = (branch: Branch): boolean => branch.members.length >= minClusterSize;
  for (const { a, b, length } of spanningTree(points, minSamples)) {
    const density = 1 / length;
    const [large, small] = [branches[sets.find(a)]!, branches[sets.find(b)]!].sort(
      (x, y) => y.members.length - x.members.length,
    ) as [Branch, Branch];
    if (isCluster(small)) {
      for (const branch of [large, small]) close(branch, density);
      large.chosen = [...large.chosen, ...small.chosen];
      large.stability += small.stability;
    }
    const grows = isCluster(large) && !isCluster(small);
    large.members.push(...small.members);
    large.arrivals = grows ? large.arrivals + small.members.length * density : large.members.length * density;
    sets.join(a, b);
    branches[sets.find(b)] = large;
  }
  // The root is never closed, so all the points together are never one cluster.
  const labels = points.map(() => -1);
  for (const [label, members] of branches[sets.find(0)]!.chosen.entries()) for (const i of members) labels[i] = label;
  return labels;
}

/** A branch ends where it meets another, and stands for itself unless the clusters within it are more stable. */
function close(branch: Branch, density: number): void {
  const stability = branch.arrivals - branch.members.length * density;
  if (branch.chosen.length > 0 && branch.stability > stability) return;
  branch.chosen = [[...branch.members]];
  branch.stability = stability;
}

/** Prim's algorithm over mutual reachability. Shortest edge first, and equals in the order found. */
function spanningTree(points: readonly Point[], minSamples: number): Edge[] {
  const table = new PairTable(points);
  const cores = points.map((_, i) => table.reach(i, minSamples));
  const outside = points.map((_, b): Edge => ({ a: 0, b, length: Infinity })).slice(1);
  const tree: Edge[] = [];
  while (outside.length > 0) {
    const latest = tree.at(-1)?.b ?? 0;
    for (const edge of outside) {
      const length = Math.sqrt(Math.max(cores[latest]!, cores[edge.b]!, table.get(latest, edge.b)));
      if (length < edge.length) Object.assign(edge, { a: latest, length });
    }
    tree.push(
      ...outside.splice(
        cheapest(outside.length, (i) => outside[i]!.length),
        1,
      ),
    );
  }
  return tree.sort((x, y) => x.length - y.length);
}
