// One door to every clustering. Vectors are sorted before an algorithm sees them, copies share a result, and clusters
// are numbered by size, so no result depends on the order of the input.

import { groupBy } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { seededRandom } from "../../core/random.js";
import { ALGORITHMS } from "./algorithms.js";
import { clusteringLimit } from "./names.js";
import { type ClusterOptions, checkClusterOptions } from "./options.js";
import { comparePoints, distinct, type Point } from "./points.js";

export { CLUSTERINGS, type ClusteringName, clusteringLimit } from "./names.js";
export type { ClusterOptions } from "./options.js";

/** A label for each vector: 0 for the largest cluster, 1 for the next, and -1 for noise. */
export async function cluster(vectors: readonly Float32Array[], options: ClusterOptions = {}): Promise<number[]> {
  checkClusterOptions(options);
  const { clustering = "ward", seed = 0 } = options;
  checkVectors(vectors, `The ${clustering} clustering`, clusteringLimit(clustering));
  if (vectors.length === 0) return [];
  const { points, ranks } = sort(vectors);
  const labels = await ALGORITHMS[clustering](points, options, seededRandom(seed));
  return bySize(
    ranks.map((rank) => labels[rank]!),
    ranks,
  );
}

/** An x and a y for each vector, by UMAP. Near means alike; the axes and long distances mean nothing. */
export async function project2d(vectors: readonly Float32Array[], seed = 0): Promise<[x: number, y: number][]> {
  checkClusterOptions({ seed });
  checkVectors(vectors, "A projection", clusteringLimit("hdbscan"));
  const { points, ranks } = sort(vectors);
  const { umap } = await import("./umap.js");
  const layout = umap(points, { dimensions: 2, neighbours: 15, minDist: 0.1 }, seededRandom(seed));
  return ranks.map((rank) => [layout[rank]![0]!, layout[rank]![1]!]);
}

function checkVectors(vectors: readonly Float32Array[], task: string, limit: number): void {
  if (vectors.length > limit) {
    const [most, given] = [limit, vectors.length].map((count) => count.toLocaleString("en-US"));
    throw new KpaError(`${task} compares all pairs and takes at most ${most} vectors, not ${given}. Take a sample.`);
  }
  for (const [index, vector] of vectors.entries()) {
    if (vector.length === 0 || !vector.every(Number.isFinite)) {
      throw new KpaError(`Vector ${index} is empty or holds a value that is not a finite number. Leave it out.`);
    }
    if (vector.length !== vectors[0]!.length) {
      throw new KpaError(
        `Vector ${index} has ${vector.length} dimensions and vector 0 has ${vectors[0]!.length}. Use one encoder for all.`,
      );
    }
  }
}

/** The vectors in order, and for each vector where the first of its copies stands. */
function sort(vectors: readonly Float32Array[]): { points: Point[]; ranks: number[] } {
  const sorted = vectors
    .map((vector, index) => ({ point: new Float64Array(vector), index }))
    .sort((a, b) => comparePoints(a.point, b.point));
  const points = sorted.map(({ point }) => point);
  const { places } = distinct(points);
  const ranks = vectors.map(() => 0);
  for (const [rank, { index }] of sorted.entries()) ranks[index] = places.indexOf(places[rank]!);
  return { points, ranks };
}

/** Of two clusters of one size, the one with the first point in sorted order comes first. */
function bySize(labels: readonly number[], ranks: readonly number[]): number[] {
  const clustered = [...labels.keys()].filter((i) => labels[i] !== -1).sort((a, b) => ranks[a]! - ranks[b]!);
  const groups = [...groupBy(clustered, (i) => labels[i]!)].sort((a, b) => b[1].length - a[1].length);
  const numbers = new Map(groups.map(([label], number) => [label, number]));
  return labels.map((label) => numbers.get(label) ?? -1);
}
