// UMAP (McInnes et al.) lays points out in a few dimensions so that their neighbours by cosine stay near.

import { UMAP } from "umap-js";
import { topIndices } from "../../core/collections.js";
import type { Random } from "../../core/random.js";
import { normalize } from "../../nn/vectors.js";
import { distinct, PairTable, type Point } from "./points.js";

export interface Layout {
  dimensions: number;
  neighbours: number;
  minDist: number;
}

/** Takes sorted points. Copies are laid out once, since UMAP would scatter them into clusters that aren't there. */
export function umap(points: readonly Point[], { dimensions, neighbours, minDist }: Layout, random: Random): Point[] {
  const { unique, places } = distinct(points);
  if (unique.length < 3) return places.map((place) => new Float64Array(dimensions).fill(place));
  const nNeighbors = Math.min(neighbours, unique.length - 1);

  // Exact neighbours, in place of the library's approximate search. Between unit vectors, 1 - cosine is distance² / 2.
  const table = new PairTable(unique.map((point) => new Float64Array(normalize(new Float32Array(point)))));
  const indices = unique.map((_, i) =>
    topIndices(
      table.row(i).map((gap) => -gap),
      nNeighbors,
    ),
  );
  const distances = indices.map((near, i) => near.map((j) => table.get(i, j) / 2));

  const model = new UMAP({ nComponents: dimensions, nNeighbors, minDist, random });
  model.setPrecomputedKNN(indices, distances);
  const layout = model.fit(unique.map((point) => Array.from(point)));
  return places.map((place) => Float64Array.from(layout[place]!));
}
