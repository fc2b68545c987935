import { describe, expect, test } from "vitest";
import { KpaError, UsageError } from "../../../src/core/errors.js";
import { seededRandom, shuffled } from "../../../src/core/random.js";
import { dot, normalize } from "../../../src/nn/vectors.js";
import { leadingEigenvectors } from "../../../src/research/cluster/eigenvectors.js";
import {
  CLUSTERINGS,
  type ClusterOptions,
  cluster,
  clusteringLimit,
  project2d,
} from "../../../src/research/cluster/index.js";
import { adjustedRandIndex } from "../../../src/research/metrics/rand.js";

/** Unit vectors around one axis for each cluster. */
function blobs(sizes: number[], spread: number) {
  const random = seededRandom(1);
  const truth = sizes.flatMap((size, label) => Array<number>(size).fill(label));
  const vectors = truth.map((label) =>
    normalize(Float32Array.from({ length: 24 }, (_, i) => Number(i === label) + spread * (random() - 0.5))),
  );
  return { truth, vectors };
}

const plain = blobs([26, 24, 22, 20], 0.15);
const blurred = blobs([20, 20, 20], 1.5).vectors;
const [a, b, c] = [Float32Array.of(1, 0, 0), Float32Array.of(0, 1, 0), Float32Array.of(0, 0, 1)];
const copies = (vector: Float32Array, count: number) => Array<Float32Array>(count).fill(vector);

describe.each(CLUSTERINGS)("%s", (clustering) => {
  const leavesNoise = clustering === "dbscan" || clustering === "hdbscan";

  test.each([0, 1, 2])("recovers plain clusters, largest first, with seed %i", async (seed) => {
    // Mean shift's estimated bandwidth takes in 30% of the points, which is more than any of these clusters has.
    const distance = clustering === "mean-shift" ? 0.7 : undefined;
    expect(await cluster(plain.vectors, { clustering, seed, distance })).toEqual(plain.truth);
  });

  test("repeats, whatever the order of the vectors", async () => {
    const vectors = [...blurred, ...blurred.slice(0, 9)];
    const options = { clustering, seed: 7, distance: 1.05, minClusterSize: 4 };
    const order = shuffled(vectors.keys(), seededRandom(3));
    const labels = await cluster(vectors, options);
    expect(new Set(labels).size).toBeGreaterThan(1);
    expect(
      await cluster(
        order.map((i) => vectors[i]!),
        options,
      ),
    ).toEqual(order.map((i) => labels[i]));
  });

  test("takes no, one or two vectors", async () => {
    expect(await cluster([], { clustering })).toEqual([]);
    expect(await cluster([a], { clustering })).toEqual([leavesNoise ? -1 : 0]);
    expect(await cluster([a, b], { clustering, clusters: 2 })).toEqual(leavesNoise ? [-1, -1] : [1, 0]);
  });

  test("keeps copies together, however many clusters are asked for", async () => {
    const same = await cluster(copies(a, 30), { clustering, clusters: 3 });
    expect(same).toEqual(Array(30).fill(clustering === "hdbscan" ? -1 : 0));
    const vectors = [...copies(a, 14), ...copies(b, 13), ...copies(c, 12)];
    const labels = await cluster(vectors, { clustering, clusters: 100 });
    expect(labels).toEqual(vectors.map((vector) => vector.indexOf(1)));
  });

  test("refuses too many vectors", async () => {
    const refusal = cluster(copies(a, clusteringLimit(clustering) + 1), { clustering });
    await expect(refusal).rejects.toThrow(KpaError);
    await expect(refusal).rejects.toThrow(/at most [\d,]+ vectors, not [\d,]+001\. Take a sample/);
  });
});

describe.each(["birch", "kmeans", "bisecting-kmeans", "spectral"] as const)(
  "the number of clusters in %s",
  (clustering) => {
    const count = async (options: ClusterOptions) => new Set(await cluster(blurred, options)).size;

    test("is the one asked for, or else Ward's", async () => {
      expect(await count({ clustering, clusters: 5 })).toBe(5);
      expect(await count({ clustering })).toBe(await count({}));
      expect(await count({ clustering, distance: 2 })).toBe(await count({ distance: 2 }));
    });

    test("is at most the number of vectors", async () => {
      expect(await cluster([a, b, c], { clustering, clusters: 9 })).toEqual([2, 1, 0]);
    });
  },
);

test.each(["kmeans", "bisecting-kmeans", "spectral", "hdbscan"] as const)("%s heeds its seed", async (clustering) => {
  const run = (seed: number) => cluster(blurred, { clustering, clusters: 9, minClusterSize: 3, restarts: 1, seed });
  expect(await run(1)).not.toEqual(await run(2));
});

test("spectral clustering separates rings, which k-means can't", async () => {
  const truth = Array.from({ length: 120 }, (_, i) => i % 2);
  const rings = truth.map((ring, i) => Float32Array.of(Math.cos(i), Math.sin(i)).map((x) => x * (1 + 3 * ring)));
  expect(adjustedRandIndex(await cluster(rings, { clustering: "spectral", clusters: 2 }), truth)).toBe(1);
  expect(adjustedRandIndex(await cluster(rings, { clustering: "kmeans", clusters: 2 }), truth)).toBeLessThan(0.5);
});

test("the leading eigenvectors of a path are its slowest sine waves", () => {
  const places = Array.from({ length: 30 }, (_, i) => i);
  const rows = places.map((i) => Float32Array.from(places, (j) => Math.max(0, 2 - Math.abs(i - j))));
  const overlaps = leadingEigenvectors(rows, 3, seededRandom(0)).map((vector, rank) =>
    dot(vector, normalize(Float32Array.from(places, (i) => Math.sin(((rank + 1) * (i + 1) * Math.PI) / 31)))),
  );
  expect(overlaps.map(Math.abs)).toEqual(Array(3).fill(expect.closeTo(1, 3)));
});

describe("bad input", () => {
  test.each([
    [{ clustering: "optics" }, /one of ward, birch.*not "optics"/],
    [{ clusters: 0 }, /clusters must be a whole number of 1 or more, not 0/],
    [{ clusters: "3" }, /not "3"/],
    [{ distance: Number.NaN }, /distance must be a number above 0, not NaN/],
    [{ damping: 1 }, /damping must be/],
  ])("%o is wrong usage", async (options, message) => {
    const refusal = cluster([a], options as ClusterOptions);
    await expect(refusal).rejects.toThrow(UsageError);
    await expect(refusal).rejects.toThrow(message);
  });

  test("a faulty vector is named", async () => {
    await expect(cluster([a, Float32Array.of(1, 0)])).rejects.toThrow("Vector 1 has 2 dimensions");
    await expect(project2d([a, b, Float32Array.of(1, Number.NaN, 0)])).rejects.toThrow(/Vector 2 .* not a finite/);
  });
});

describe("project2d", () => {
  test("keeps clusters apart, and repeats in any order", async () => {
    const places = await project2d(plain.vectors, 4);
    expect(
      await cluster(
        places.map((place) => Float32Array.from(place)),
        { clusters: 4 },
      ),
    ).toEqual(plain.truth);
    expect(await project2d(plain.vectors.toReversed(), 4)).toEqual(places.toReversed());
  });

  test.each([0, 1, 2, 3, 4])("gives %i vectors a place each, and copies the same one", async (count) => {
    const vectors = blurred.slice(0, count);
    const places = await project2d([...vectors, ...vectors]);
    expect(places.flat().filter(Number.isFinite)).toHaveLength(4 * count);
    expect(new Set(places.map(String)).size).toBe(count);
  });
});
