// What can be known of the clusterings without loading them.

export const CLUSTERINGS = [
  "ward",
  "birch",
  "kmeans",
  "bisecting-kmeans",
  "spectral",
  "affinity",
  "mean-shift",
  "dbscan",
  "hdbscan",
] as const;

export type ClusteringName = (typeof CLUSTERINGS)[number];

const LIMITS: Record<ClusteringName, number> = {
  ward: 10_000,
  birch: 10_000,
  kmeans: 10_000,
  "bisecting-kmeans": 10_000,
  spectral: 5_000,
  affinity: 4_000,
  "mean-shift": 3_000,
  dbscan: 10_000,
  hdbscan: 10_000,
};

/** The most vectors that a clustering accepts: beyond it, time or memory (a table of all pairs) gets out of hand. */
export function clusteringLimit(name: ClusteringName): number {
  return LIMITS[name];
}
