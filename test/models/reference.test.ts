import { describe, expect, test } from "vitest";
import { mean } from "../../src/core/collections.js";
import { loadEncoder, loadVerifier } from "../../src/index.js";
import { dot } from "../../src/nn/vectors.js";
import { reference, testedModels } from "../support/presets.js";

const VERIFIER = "cross-encoder/nli-deberta-v3-xsmall";

describe.each(testedModels.filter((id) => id !== VERIFIER))("%s", (id) => {
  const { cases } = reference(id);
  const texts = cases.map(({ text }) => text);
  const cosines = (vectors) => vectors.map((vector, i) => dot(vector, Float32Array.from(cases[i].vector)));

  test("fp32 vectors are PyTorch's", async () => {
    const encoder = await loadEncoder(id, { precision: "fp32" });
    expect(Math.min(...cosines(await encoder.embed(texts)))).toBeGreaterThan(0.9999);
    await encoder.close();
  });

  test("int8 vectors are close, and don't depend on the texts beside them", async () => {
    const encoder = await loadEncoder(id);
    expect(mean(cosines(await encoder.embed(texts)))).toBeGreaterThan(0.99);

    const sameLength = ["The bus is late", "The park is nice", "The rent is high", "The road is bad"];
    const together = await encoder.embed(sameLength);
    for (const [i, text] of sameLength.entries()) expect(await encoder.embed([text])).toEqual([together[i]]);
    await encoder.close();
  });
});

describe(VERIFIER, () => {
  const { cases, labels } = reference(VERIFIER);
  const pairs = cases.map(({ first, second }) => ({ text: first, keyPoint: second }));
  const errors = (verdicts) =>
    verdicts.flatMap(({ match, different, opposite }, i) =>
      Object.entries({ entailment: match, neutral: different, contradiction: opposite }).map(([label, probability]) =>
        Math.abs(probability - cases[i].probabilities[labels.indexOf(label)]),
      ),
    );

  test("fp32 probabilities are PyTorch's", async () => {
    const verifier = await loadVerifier(VERIFIER, { precision: "fp32" });
    expect(Math.max(...errors(await verifier.verify(pairs)))).toBeLessThan(0.001);
    await verifier.close();
  });

  test("int8 probabilities are close, and don't depend on the pairs beside them", async () => {
    const verifier = await loadVerifier(VERIFIER);
    expect(mean(errors(await verifier.verify(pairs)))).toBeLessThan(0.03);

    const sameLength = ["late", "full", "slow"].map((word) => ({
      text: `The bus is ${word}`,
      keyPoint: "Buses are bad",
    }));
    const together = await verifier.verify(sameLength);
    for (const [i, pair] of sameLength.entries()) expect(await verifier.verify([pair])).toEqual([together[i]]);
    await verifier.close();
  });
});
