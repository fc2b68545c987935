// Mean shift with a flat kernel: a window starts on each point and moves to the mean of what it holds until it rests.
// The fullest resting places, a bandwidth apart, are the clusters' centres.

import { mean } from "../../core/collections.js";
import { centroid, comparePoints, nearest, PairTable, type Point, squaredDistance } from "./points.js";

const MAX_STEPS = 300;

export function meanShift(points: readonly Point[], bandwidth: number | undefined): number[] {
  const table = new PairTable(points);
  // scikit-learn's estimate: the mean distance within which a point has 30% of all points.
  const rank = Math.max(1, Math.floor(points.length * 0.3));
  const reach = (bandwidth ?? mean(points.map((_, i) => Math.sqrt(table.reach(i, rank))))) ** 2;
  const rows = points.map((_, i) => table.row(i));

  const windows = new Map<string, number[]>();
  for (const start of points.keys()) {
    const members = climb(rows, start, reach);
    windows.set(members.join(), members);
  }
  const modes = [...windows.values()]
    .map((members) => ({ count: members.length, centre: centroid(members.map((i) => points[i]!)) }))
    .sort((a, b) => b.count - a.count || comparePoints(b.centre, a.centre));
  const centres: Point[] = [];
  for (const { centre } of modes) {
    if (centres.every((kept) => squaredDistance(kept, centre) > reach)) centres.push(centre);
  }
  return points.map((point) => nearest(point, centres));
}

/**
 * The points in a window where it rests. A point's squared distance from the members' mean is its mean squared distance
 * from the members, less their variance. So a step needs no coordinates, only the rows of points that enter or leave.
 */
function climb(rows: readonly Float64Array[], start: number, reach: number): number[] {
  const everyone = [...rows.keys()];
  const inside = new Uint8Array(rows.length);
  const totals = new Float64Array(rows.length);
  let gaps = rows[start]!;
  for (let step = 0; ; step++) {
    for (const i of everyone) {
      const change = Number(gaps[i]! <= reach) - inside[i]!;
      if (change === 0) continue;
      inside[i]! += change;
      const row = rows[i]!;
      for (let j = 0; j < row.length; j++) totals[j]! += change * row[j]!;
    }
    const members = everyone.filter((i) => inside[i]);
    const variance = mean(members.map((i) => totals[i]!)) / members.length / 2;
    const moved = mean(members.map((i) => gaps[i]!)) - variance;
    if (moved <= 1e-6 * reach || step === MAX_STEPS) return members;
    gaps = totals.map((total) => total / members.length - variance);
  }
}
