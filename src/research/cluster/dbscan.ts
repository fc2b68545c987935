// DBSCAN (Ester et al.): a point with enough neighbours within `eps` is dense. A cluster is all that can be reached
// through dense points, and the rest is noise.

import { PairTable, type Point } from "./points.js";

export function dbscan(points: readonly Point[], eps: number, minSamples: number): number[] {
  const table = new PairTable(points);
  const everyone = [...points.keys()];
  const around = (i: number): number[] => everyone.filter((j) => table.get(i, j) <= eps ** 2);
  const dense = everyone.map((i) => around(i).length >= minSamples);
  const labels = points.map(() => -1);
  for (const start of everyone) {
    if (labels[start] !== -1 || !dense[start]) continue;
    labels[start] = start;
    const frontier = [start];
    for (const i of frontier) {
      for (const j of around(i)) {
        if (labels[j] !== -1) continue;
        labels[j] = start;
        if (dense[j]) frontier.push(j);
      }
    }
  }
  return labels;
}
