import { describe, expect, test } from "vitest";
import { targetTrees } from "../../src/models/bart-batch.js";
import { loadBartScore } from "../../src/models/bart-score.js";
import { loadCrossEncoder } from "../../src/models/cross-encoder.js";
import { loadVerifier } from "../../src/models/verifier.js";
import { expected, fixture } from "../research/metrics/sample.js";

const exact = { precision: "fp32", threads: 1 } as const;
const near = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));

describe("cross-encoders", () => {
  test.each(["regression", "two-class"])("a %s model equals PyTorch", async (name) => {
    const model = await loadCrossEncoder(fixture(`metrics/${name}`), exact);
    expect(await model.score(expected.pairs)).toEqual(near(expected[name], 5));
    expect(model.regression).toBe(name === "regression");
    await model.close();
  });

  test("a verifier's adapter gives its probability of a match", async () => {
    const options = { ...exact, adapter: fixture("tiny/bert/adapter") };
    const models = [
      await loadCrossEncoder(fixture("tiny/bert"), options),
      await loadVerifier(fixture("tiny/bert"), options),
    ] as const;
    expect(await models[0].score(expected.pairs)).toEqual(
      (await models[1].verify(expected.pairs)).map(({ match }) => match),
    );
    await Promise.all(models.map((model) => model.close()));
  });

  test("an encoder is refused", async () => {
    await expect(loadCrossEncoder("standard")).rejects.toThrow(/has no head that scores a pair/);
  });
});

describe("BARTScore", () => {
  test.each([
    ["fp32", 5],
    ["int8", 1],
  ] as const)("in %s equals PyTorch, in any order or batch", async (precision, digits) => {
    const model = await loadBartScore(fixture("metrics/bart"), { precision, threads: 1 });
    const scores = await model.score(expected.pairs);
    expect(scores).toEqual(near(expected.bart, digits));
    expect(await model.score(expected.pairs.toReversed())).toEqual(scores.toReversed());
    // Enough other targets to fill several batches.
    const others = Array.from({ length: 90 }, (_, i) => ({ ...expected.pairs[0], keyPoint: `${i} more <mask> texts` }));
    const crowded = await model.score([...others, ...expected.pairs]);
    expect(crowded.slice(90)).toEqual(near(expected.bart, digits));
    expect(crowded.every((score) => score < 0)).toBe(true);
    await model.close();
  });

  test("targets share the rows of a common beginning", () => {
    const [tree] = targetTrees(
      [
        [0, 5, 6, 2],
        [0, 5, 7, 2],
        [0, 5, 2],
      ],
      2,
      100,
    );
    expect(tree).toMatchObject({
      tokens: [2, 0, 5, 6, 7],
      paths: [
        [0, 1, 2, 3],
        [0, 1, 2, 4],
        [0, 1, 2],
      ],
    });
  });

  test("another kind of model is refused", async () => {
    await expect(loadBartScore(fixture("tiny/bert"))).rejects.toThrow(/is not a BART model/);
  });
});
