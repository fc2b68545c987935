import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { type ClusterOptions, cluster } from "../../../src/research/cluster/index.js";
import { adjustedRandIndex } from "../../../src/research/metrics/rand.js";

interface Fixture {
  scale: number;
  sets: { name: string; points: number[][]; cases: { options: ClusterOptions; labels: number[] }[] }[];
  rand: { a: (number | string)[]; b: number[]; index: number }[];
}

const fixture: Fixture = JSON.parse(readFileSync(new URL("../../fixtures/clustering.json", import.meta.url), "utf8"));

/** Names each cluster after its first member, and leaves noise as it is. */
const partition = (labels: number[]) => labels.map((label) => (label === -1 ? -1 : labels.indexOf(label)));

describe.each(fixture.sets)("scikit-learn's labels for $name", ({ points, cases }) => {
  const vectors = points.map((point) => Float32Array.from(point, (x) => x / fixture.scale));

  test.each(cases)("$options", async ({ options, labels }) => {
    expect(partition(await cluster(vectors, options))).toEqual(partition(labels));
  });
});

describe("the adjusted Rand index", () => {
  test.each(fixture.rand)("is scikit-learn's $index", ({ a, b, index }) => {
    expect(adjustedRandIndex(a, b)).toBeCloseTo(index, 12);
    expect(adjustedRandIndex(b, a)).toBeCloseTo(index, 12);
  });

  test("refuses labellings of different lengths", () => {
    expect(() => adjustedRandIndex([0, 1], [0])).toThrow("2 and 1 labels");
  });
});
