// Normalised spectral clustering (Shi and Malik): link points by a Gaussian of their distance, place them by the leading
// eigenvectors of a random walk on those links, and run k-means there.

import { sum } from "../../core/collections.js";
import type { Random } from "../../core/random.js";
import { leadingEigenvectors } from "./eigenvectors.js";
import { kmeans } from "./kmeans.js";
import { PairTable, type Point } from "./points.js";

export function spectral(
  points: readonly Point[],
  clusters: number,
  gamma: number,
  restarts: number,
  random: Random,
): number[] {
  const table = new PairTable(points);
  const links = points.map(
    (_, i) => new Float32Array(table.row(i).map((gap, j) => (i === j ? 0 : Math.exp(-gamma * gap)))),
  );
  const scales = links.map((row) => 1 / Math.sqrt(sum(row) || 1));
  // No eigenvalue is below -1, or below -1 / the least degree. Lifting all above 0 leaves the eigenvectors as they are.
  const lift = 1.1 * Math.min(1, Math.max(...scales) ** 2);
  for (const [i, row] of links.entries()) {
    for (let j = 0; j < row.length; j++) row[j] = i === j ? lift : row[j]! * scales[i]! * scales[j]!;
  }
  const axes = leadingEigenvectors(links, clusters, random);
  const placed = scales.map((scale, i) => Float64Array.from(axes, (axis) => axis[i]! * scale));
  return kmeans(placed, clusters, restarts, random);
}
