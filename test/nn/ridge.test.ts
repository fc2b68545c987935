import { expect, test } from "vitest";
import { seededRandom } from "../../src/core/random.js";
import { fitRidge } from "../../src/nn/ridge.js";
import { dot } from "../../src/nn/vectors.js";

test("one feature gives the textbook weight", () => {
  const rows = [1, 2, 3].map((x) => Float32Array.of(x));
  expect(fitRidge(rows, [Float32Array.of(2, 4, 7)], 2).weights[0][0]).toBeCloseTo(31 / 16, 5);
});

test.each([4, 12])("with %i rows, a left-out prediction is that of a fit without the row", (size) => {
  const random = seededRandom(size);
  const rows = Array.from({ length: size }, () => Float32Array.from({ length: 6 }, random));
  const target = Float32Array.from(rows, random);
  const [leftOut] = fitRidge(rows, [target], 0.5).leftOut();
  for (const [index, row] of rows.entries()) {
    const others = (_, at) => at !== index;
    const [weights] = fitRidge(rows.filter(others), [target.filter(others)], 0.5).weights;
    expect(leftOut[index]).toBeCloseTo(dot(weights, row), 4);
  }
});
