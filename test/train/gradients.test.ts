import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadVerifier } from "../../src/index.js";
import { readAdapter } from "../../src/models/adapter.js";
import { loadBase, loadCheckpoint } from "../../src/models/checkpoint.js";
import { openSafetensors } from "../../src/models/safetensors.js";
import { fromHalf, toHalf } from "../../src/nn/half.js";
import { createNetwork } from "../../src/nn/network.js";
import { dot, normalize } from "../../src/nn/vectors.js";
import { toUnit } from "../../src/train/examples.js";
import { createLearner } from "../../src/train/learner.js";
import { isPairLoss } from "../../src/train/losses.js";
import { adamW, schedule, startOptimizer } from "../../src/train/optimizer.js";

const cases = JSON.parse(readFileSync("test/fixtures/tiny/cases.json", "utf8"));
const CLASSES = [1, 0, 1, 2, 2];
const labelled = cases.texts.map((first, i) => ({ first, target: [0, 1, 2].map((c) => Number(c === CLASSES[i])) }));
const group = {
  texts: cases.texts,
  pairs: CLASSES.flatMap((own, a) =>
    CLASSES.slice(0, a).map((other, b) => ({ a, b, target: Number(own === other), weight: 1 })),
  ),
};

describe.each(["bert", "roberta", "mpnet", "deberta"])("%s", (name) => {
  const folder = `test/fixtures/tiny/${name}`;
  const expected = openSafetensors(`${folder}/expected.safetensors`);

  async function differentiate(loss, precision) {
    const { transformer, tokenizer } = await loadBase(folder);
    const { tensors, rank, scale } = await readAdapter(`${folder}/adapter`);
    const head = isPairLoss(loss) ? "mean" : "sequence";
    const learner = await createLearner(transformer, { head, loss, rank, scale, precision, outputs: 3, threads: 1 });
    const names = [...learner.adaptation.tensors.keys()];
    for (const [key, { data }] of learner.adaptation.tensors) data.set(tensors.get(key).data);
    const units = (isPairLoss(loss) ? [group] : labelled).map((example) => toUnit(example, tokenizer));
    const result = await learner.gradient(isPairLoss(loss) ? [units] : [units.slice(0, 3), units.slice(3)]);
    await learner.close();
    expect(names.length).toBe(expected.names.filter((key) => key.startsWith(`${loss}/`)).length);
    return {
      ...result,
      wanted: Float32Array.from(names.flatMap((key) => [...expected.tensor(`${loss}/${key}`).data])),
    };
  }

  test.each(["cross-entropy", "regression", "cosine", "logistic", "margin", "softmax"])(
    "the %s loss and its gradient are PyTorch's",
    async (loss) => {
      const { loss: value, gradient, wanted } = await differentiate(loss, "fp32");
      expect(value).toBeCloseTo(expected.tensor(loss).data[0], 4);
      const error = gradient.map((slope, i) => slope - wanted[i]);
      expect(Math.sqrt(dot(error, error) / dot(wanted, wanted))).toBeLessThan(1e-4);
    },
  );

  test("the gradient through int8 layers points the same way", async () => {
    const { gradient, wanted } = await differentiate("cross-entropy", "int8");
    expect(dot(normalize(gradient), normalize(wanted))).toBeGreaterThan(0.98);
  });

  test("an adapter saved by PEFT gives PEFT's logits", async () => {
    const { transformer, tokenizer } = await loadCheckpoint(`${folder}/adapter`, "verifier");
    const network = await createNetwork(transformer, "sequence", { precision: "fp32", threads: 1 });
    const logits = (await network.run(cases.texts.map(tokenizer.encode))).flatMap((row) => [...row]);
    await network.close();
    expect(logits).toEqual([...expected.tensor("logits").data].map((logit) => expect.closeTo(logit, 4)));
  });
});

test("an adapter whose layers the model doesn't have is refused by name", async () => {
  const adapter = "test/fixtures/tiny/bert/adapter";
  await expect(loadVerifier("test/fixtures/tiny/mpnet", { adapter })).rejects.toThrow(
    `The adapter ${adapter} does not fit test/fixtures/tiny/mpnet.`,
  );
});

test("AdamW takes PyTorch's steps", () => {
  const { start, rate, gradients, end } = cases.adamW;
  const state = startOptimizer(Float32Array.from(start));
  for (const gradient of gradients) adamW(state, Float32Array.from(gradient), rate);
  expect([...state.values]).toEqual(end.map((value) => expect.closeTo(value, 5)));
});

test("the rate warms up, then falls toward zero", () => {
  expect([0, 5, 53, 99].map((step) => schedule(step, 100))).toEqual([1 / 6, 1, 0.5, 1 / 94]);
});

test("every finite half survives a round trip", () => {
  const patterns = Array.from({ length: 0x7bff }, (_, i) => i + 1).flatMap((bits) => [bits, bits | 0x8000]);
  expect(patterns.filter((bits) => toHalf(fromHalf(bits)) !== bits)).toEqual([]);
  expect([0, 1e-9, 1.9999, 1e6].map((value) => fromHalf(toHalf(value)))).toEqual([0, 0, 2, Infinity]);
});
