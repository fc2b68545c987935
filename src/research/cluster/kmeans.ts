// Lloyd's k-means from k-means++ starts, and the bisecting kind, which keeps halving the most scattered cluster.

import { kmeans as lloyd } from "ml-kmeans";
import { groupBy, sum } from "../../core/collections.js";
import type { Random } from "../../core/random.js";
import { centroid, cheapest, type Point, squaredDistance } from "./points.js";

export function kmeans(points: readonly Point[], clusters: number, restarts: number, random: Random): number[] {
  const rows = points.map((point) => Array.from(point));
  const runs = Array.from({ length: restarts }, () => {
    const seed = Math.floor(random() * 2 ** 31);
    return lloyd(rows, clusters, { seed, maxIterations: 300, tolerance: 0 }).clusters;
  });
  const cost = (labels: number[]): number =>
    sum([...groupBy(points.keys(), (i) => labels[i]).values()].map((members) => scatter(points, members)));
  return runs[cheapest(restarts, (run) => cost(runs[run]!))]!;
}

/** `clusters` must not exceed the number of distinct points. */
export function bisectingKmeans(
  points: readonly Point[],
  clusters: number,
  restarts: number,
  random: Random,
): number[] {
  const labels = points.map(() => 0);
  const membersOf = (label: number): number[] => [...labels.keys()].filter((i) => labels[i] === label);
  const scatters = [scatter(points, membersOf(0))];
  for (let fresh = 1; fresh < clusters; fresh++) {
    const widest = cheapest(fresh, (label) => -scatters[label]!);
    const members = membersOf(widest);
    const sides = kmeans(
      members.map((i) => points[i]!),
      2,
      restarts,
      random,
    );
    for (const [place, i] of members.entries()) if (sides[place] === 1) labels[i] = fresh;
    for (const label of [widest, fresh]) scatters[label] = scatter(points, membersOf(label));
  }
  return labels;
}

/** The summed squared distance of some of the points from their centre. */
function scatter(points: readonly Point[], members: readonly number[]): number {
  const chosen = members.map((i) => points[i]!);
  const centre = centroid(chosen);
  return sum(chosen.map((point) => squaredDistance(point, centre)));
}
