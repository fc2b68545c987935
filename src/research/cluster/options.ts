// The clusterings' parameters and their bounds. A clustering ignores those that it has no use for.

import { UsageError } from "../../core/errors.js";
import { CLUSTERINGS, type ClusteringName } from "./names.js";

export interface ClusterOptions {
  /** Default: "ward". */
  clustering?: ClusteringName;
  /** The most clusters to make, for Ward, BIRCH, both k-means and spectral. Default: as many as Ward finds. */
  clusters?: number;
  /** Ward's stop, when `clusters` is absent (default 1.5); DBSCAN's eps (0.5); mean shift's bandwidth (estimated). */
  distance?: number;
  /** Default: 0. */
  seed?: number;
  /** The largest radius of a BIRCH subcluster. Default: 0.5. */
  radius?: number;
  /** The most entries in a node of BIRCH's tree. Default: 50. */
  branching?: number;
  /** How many starts each k-means takes the best of. Default: 1, and 10 in spectral clustering. */
  restarts?: number;
  /** Spectral clustering's affinity is exp(-gamma × distance²). Default: 1. */
  gamma?: number;
  /** The share of an old message that affinity propagation keeps, from 0.5 up to 1. Default: 0.5. */
  damping?: number;
  /** Higher gives affinity propagation more clusters. Default: the median of the negated squared distances. */
  preference?: number;
  /** The neighbours, itself included, that make a point dense. Default: 5 in DBSCAN, `minClusterSize` in HDBSCAN. */
  minSamples?: number;
  /** HDBSCAN's smallest cluster. Default: 10. */
  minClusterSize?: number;
  /** The size of UMAP's neighbourhoods. Default: 15. */
  neighbours?: number;
  /** The dimensions that UMAP leaves for HDBSCAN; 0 skips UMAP. Default: 5. */
  dimensions?: number;
}

type Bound = [wanted: string, holds: (value: number) => boolean];

const whole = (least: number): Bound => [
  `a whole number of ${least} or more`,
  (x) => Number.isInteger(x) && x >= least,
];
const positive: Bound = ["a number above 0", (x) => x > 0];

const BOUNDS: Record<Exclude<keyof ClusterOptions, "clustering">, Bound> = {
  clusters: whole(1),
  distance: positive,
  seed: ["a whole number", Number.isInteger],
  radius: positive,
  branching: whole(2),
  restarts: whole(1),
  gamma: positive,
  damping: ["at least 0.5 and below 1", (x) => x >= 0.5 && x < 1],
  preference: ["a number", () => true],
  minSamples: whole(1),
  minClusterSize: whole(2),
  neighbours: whole(2),
  dimensions: whole(0),
};

export function checkClusterOptions(options: ClusterOptions): void {
  const { clustering } = options;
  if (clustering !== undefined && !CLUSTERINGS.includes(clustering)) {
    throw new UsageError(`clustering must be one of ${CLUSTERINGS.join(", ")}, not ${JSON.stringify(clustering)}.`);
  }
  for (const [name, [wanted, holds]] of Object.entries(BOUNDS)) {
    const value = options[name as keyof typeof BOUNDS];
    if (value !== undefined && !(Number.isFinite(value) && holds(value))) {
      const shown = typeof value === "number" ? value : JSON.stringify(value);
      throw new UsageError(`${name} must be ${wanted}, not ${shown}.`);
    }
  }
}
