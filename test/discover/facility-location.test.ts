import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseFacilities } from "../../src/index.js";

test("a swap mends the greedy choice", () => {
  const covers = [
    [0.6, 0.6],
    [1, 0],
    [0, 1],
  ].map((row) => Float32Array.from(row));
  expect(chooseFacilities({ covers, weights: Float32Array.of(1, 1) }, 2).sort()).toEqual([1, 2]);
});

test("two choices cover at least 1 - 1/e of the best pair", () => {
  const row = fc.float32Array({ min: 0, max: 1, noNaN: true, minLength: 6, maxLength: 6 });
  const property = fc.property(fc.array(row, { minLength: 2, maxLength: 8 }), row, (covers, weights) => {
    const worth = (a, b) => weights.reduce((sum, weight, i) => sum + weight * Math.max(a[i], b[i]), 0);
    const [a, b] = chooseFacilities({ covers, weights }, 2);
    expect(a).not.toBe(b);
    const best = Math.max(...covers.flatMap((x) => covers.map((y) => worth(x, y))));
    expect(worth(covers[a], covers[b])).toBeGreaterThanOrEqual((1 - 1 / Math.E) * best);
  });
  fc.assert(property, { seed: 1 });
});
