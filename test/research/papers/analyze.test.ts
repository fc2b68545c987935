import { expect, it } from "vitest";
import { analyze } from "../../../src/analyze.js";
import { UsageError } from "../../../src/core/errors.js";
import { resultSchema } from "../../../src/core/schema.js";
import type { Models } from "../../../src/models/models.js";
import type { AnalyzeOptions } from "../../../src/pipeline/options.js";
import { fakeModels } from "./fakes.js";

const model: Models = {
  name: "fake",
  encoder: fakeModels.encoder,
  verifier: {
    verify: async (pairs) =>
      (await fakeModels.crossEncoder.score(pairs)).map((match) => ({ match, different: 1 - match, opposite: 0 })),
  },
  calibration: { weights: [0, 0, 1, 0], thresholds: { loose: 0.3, normal: 0.5, strict: 0.7 }, floor: 0 },
  englishOnly: false,
  records: [],
  runtime: { backend: "native", precision: "fp32" },
  close: async () => {},
};

const ANSWERS = [
  "the cost falls.",
  "A lower cost for all.",
  "It cuts the cost. Good.",
  "Less bullying here.",
  "More pride for pupils.",
];

it("counts a paper's key points with the shared matcher, and records its parameters", async () => {
  const result = await analyze(ANSWERS, { model, method: "smm", distance: 0.9, k: 2 });
  expect(resultSchema.parse(result)).toEqual(result);
  expect(result.run).toMatchObject({
    method: "smm",
    parameters: { clustering: "ward", distance: 0.9, matchThreshold: 0.5 },
  });
  expect(result.topics[0]!.keyPoints).toMatchObject([
    { text: "The cost falls", count: 3, source: { responseId: "1", start: 0, end: 15 } },
    { text: "Less bullying here", count: 1 },
  ]);
  expect(result.warnings).toEqual([]);
});

it("meets k when the clusters are too few, and says so", async () => {
  const result = await analyze(ANSWERS, { model, method: "ssf", distance: 100, k: 3 });
  expect(result.topics[0]!.keyPoints).toHaveLength(3);
  expect(result.warnings).toEqual([expect.stringMatching(/found 1 .* and 2 without its limits/)]);
});

it.each(["smm", "sf3", "pagerank", "aspects", "bar-haim"] as const)(
  "%s refuses a large input before a model loads",
  async (method) => {
    const many = Array.from({ length: 10_001 }, (_, i) => `Answer number ${i}`);
    await expect(analyze(many, { method, model: "/no/such/model" })).rejects.toThrow(
      /at most .* Use the default method/,
    );
  },
);

it.each<[object, RegExp]>([
  [{ method: "sf12" }, /method must be one of default, sf1/],
  [{ clustering: "birch" }, /default method takes no --clustering.*sf1/],
  [{ method: "smm", damping: 0.5 }, /smm method takes no --damping.*pagerank/],
  [{ method: "random", encoder: "x" }, /takes no --encoder/],
  [{ method: "smm", clustering: "nearest" }, /--clustering must be one of ward/],
  [{ method: "pagerank", damping: 0 }, /--damping must be a number from 0.01 to 1, not 0/],
  [{ method: "smm", clusters: 3, distance: 1 }, /not both/],
])("refuses %j", async (options, message) => {
  const failure = analyze(ANSWERS, { model, ...options } as AnalyzeOptions);
  await expect(failure).rejects.toThrow(message);
  await expect(failure).rejects.toBeInstanceOf(UsageError);
});
