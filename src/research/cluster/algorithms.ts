// Each clustering by name, with its defaults: scikit-learn's, as in Khosravani's thesis, and BERTopic's for HDBSCAN.
// Those that need a library load it when they are first used.

import type { Random } from "../../core/random.js";
import { affinity } from "./affinity.js";
import { birch } from "./birch.js";
import { dbscan } from "./dbscan.js";
import { hdbscan } from "./hdbscan.js";
import { meanShift } from "./mean-shift.js";
import type { ClusteringName } from "./names.js";
import type { ClusterOptions } from "./options.js";
import { distinct, type Point } from "./points.js";
import { ward } from "./ward.js";

/** Takes one or more sorted points. Any number from 0 up may name a cluster. */
type Algorithm = (points: readonly Point[], options: ClusterOptions, random: Random) => number[] | Promise<number[]>;

export const ALGORITHMS: Record<ClusteringName, Algorithm> = {
  ward,
  birch: (points, options) => birch(points, howMany(points, options), options.radius ?? 0.5, options.branching ?? 50),
  async kmeans(points, options, random) {
    const { kmeans } = await import("./kmeans.js");
    return kmeans(points, howMany(points, options), options.restarts ?? 1, random);
  },
  async "bisecting-kmeans"(points, options, random) {
    const { bisectingKmeans } = await import("./kmeans.js");
    return bisectingKmeans(points, howMany(points, options), options.restarts ?? 1, random);
  },
  async spectral(points, options, random) {
    const { spectral } = await import("./spectral.js");
    return spectral(points, howMany(points, options), options.gamma ?? 1, options.restarts ?? 10, random);
  },
  affinity: (points, { damping = 0.5, preference }, random) => affinity(points, damping, preference, random),
  "mean-shift": (points, { distance }) => meanShift(points, distance),
  dbscan: (points, { distance = 0.5, minSamples = 5 }) => dbscan(points, distance, minSamples),
  async hdbscan(points, options, random) {
    const { dimensions = 5, neighbours = 15, minClusterSize = 10, minSamples = minClusterSize } = options;
    if (dimensions === 0) return hdbscan(points, minClusterSize, minSamples);
    const { umap } = await import("./umap.js");
    return hdbscan(umap(points, { dimensions, neighbours, minDist: 0 }, random), minClusterSize, minSamples);
  },
};

function howMany(points: readonly Point[], { clusters, distance }: ClusterOptions): number {
  if (clusters === undefined) return new Set(ward(points, { distance })).size;
  return Math.min(clusters, distinct(points).unique.length);
}
