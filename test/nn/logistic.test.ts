import { expect, test } from "vitest";
import { bestThreshold, binaryScores } from "../../src/index.js";
import { fitLogistic } from "../../src/nn/logistic.js";

test("logistic regression recovers the odds of two groups", () => {
  const group = (x, positives) =>
    Array.from({ length: 1000 }, (_, i) => ({ features: [1, x], positive: i < positives }));
  const [intercept, slope] = fitLogistic([...group(0, 200), ...group(1, 900)]);
  expect(intercept).toBeCloseTo(Math.log(1 / 4), 2);
  expect(intercept + slope).toBeCloseTo(Math.log(9), 2);
});

test("the best threshold follows the weight given to recall", () => {
  const items = [0.9, 0.8, 0.6, 0.5, 0.4, 0.1].map((score, i) => ({ score, positive: [0, 1, 4].includes(i) }));
  expect(binaryScores(items, 0.55)).toEqual({ precision: 2 / 3, recall: 2 / 3, f1: 2 / 3 });
  expect(bestThreshold(items, 2)).toBe(0.18);
  expect(bestThreshold(items, 0.5)).toBe(0.73);
});
