// One door to every clustering. Vectors are sorted before an algorithm sees them and clusters are numbered by size, so
// no result depends on the order of the input.

import { groupBy } from "../collections.js";
import { KpaError } from "../errors.js";
import { type ClusteringName, clusteringLimit } from "./names.js";
import { type ClusterOptions, checkClusterOptions } from "./options.js";
import { comparePoints, type Point } from "./points.js";
import { ward } from "./ward.js";

export { CLUSTERINGS, type ClusteringName, clusteringLimit } from "./names.js";
export type { ClusterOptions } from "./options.js";

/** A label for each vector: 0 for the largest cluster, 1 for the next, and -1 for noise. */
export async function cluster(vectors: readonly Float32Array[], options: ClusterOptions = {}): Promise<number[]> {
  checkClusterOptions(options);
  const { clustering = "ward" } = options;
  checkSize(vectors.length, clustering);
  if (clustering !== "ward") throw new KpaError(`${clustering} is not available yet. Use ward.`);
  return inSortedOrder(vectors, async (points) =>
    bySize(ward(points, { ...options, distance: options.distance ?? 1.5 })),
  );
}

function checkSize(count: number, clustering: ClusteringName): void {
  const limit = clusteringLimit(clustering);
  if (count > limit) throw new KpaError(`The ${clustering} clustering takes at most ${limit} vectors. Take a sample.`);
}

async function inSortedOrder<Out>(
  vectors: readonly Float32Array[],
  compute: (points: Point[]) => Promise<Out[]>,
): Promise<Out[]> {
  const points = vectors.map((vector) => Float64Array.from(vector));
  const order = points.map((_, index) => index).sort((a, b) => comparePoints(points[a]!, points[b]!));
  const results = await compute(order.map((index) => points[index]!));
  const restored = [...results];
  for (const [rank, index] of order.entries()) restored[index] = results[rank]!;
  return restored;
}

function bySize(labels: readonly number[]): number[] {
  const groups = [...groupBy(labels, (label) => label)].filter(([label]) => label >= 0);
  const ranks = new Map(groups.sort((a, b) => b[1].length - a[1].length).map(([label], rank) => [label, rank]));
  return labels.map((label) => ranks.get(label) ?? -1);
}
