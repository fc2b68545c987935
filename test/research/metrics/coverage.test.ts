import { describe, expect, test } from "vitest";
import {
  labelCoverage,
  referenceCount,
  repeatRate,
  singleCreditCoverage,
} from "../../../src/research/metrics/coverage.js";
import { coverageSets } from "../../../src/research/metrics/coverage-sets.js";
import { accuracy, duplicatePairs, minMax, thresholdSweep } from "../../../src/research/metrics/duplicates.js";
import { sideGroups } from "../../../src/research/metrics/groups.js";
import { meanAveragePrecision } from "../../../src/research/metrics/map.js";
import {
  bleuCoverage,
  judgeAssignments,
  predictedCoverage,
  predictedRedundancy,
} from "../../../src/research/metrics/predicted-coverage.js";
import { cachedScorer, cosineScorer } from "../../../src/research/metrics/similarity.js";
import { softScores } from "../../../src/research/metrics/soft.js";
import { letterTopic, lookUp } from "./sample.js";

describe("from labels", () => {
  const topic = letterTopic("abcd", ["a", "b", "a", "", "", "ab", "c", "abc"]);

  test("the thesis's worked example", () => {
    expect(labelCoverage(topic, ["t0", "t1", "t2"], "plain")).toEqual({ coverage: 0.5, redundancy: 1 / 3 });
  });

  test("texts that match nothing are a class only with other, which also keeps one more key point", () => {
    const ids = ["t0", "t3", "t4", "t1", "t6"];
    expect(labelCoverage(topic, ids, "plain")).toEqual({ coverage: 2 / 4, redundancy: 0 });
    expect(labelCoverage(topic, ids, "with-other")).toEqual({ coverage: 4 / 5, redundancy: 1 / 10 });
    expect(referenceCount(letterTopic("ab", ["a", "b"]), "with-other")).toBe(2);
  });

  test("a key point that quotes nothing takes a place and covers nothing", () => {
    expect(labelCoverage(topic, [null, null, null, null, null, "t0"], "with-other")).toEqual({
      coverage: 0,
      redundancy: 0,
    });
    expect(() => labelCoverage(topic, ["t99"], "plain")).toThrow(/no labelled text "t99"/);
  });

  test("repeats count each further match of a real reference, over all topics' pairs", () => {
    const lists = [
      { topic, ids: ["t0", "t2", "t5", "t3", "t4", "t7"] },
      { topic, ids: ["t0", "t1"] },
    ];
    expect(repeatRate(lists)).toBe(2 / 11);
  });

  test("single credit finds the best assignment, not the first", () => {
    expect(singleCreditCoverage(topic, ["t7"])).toBe(1 / 4);
    expect(singleCreditCoverage(topic, ["t7", "t5", "t0"])).toBe(3 / 4);
    expect(singleCreditCoverage(topic, ["t5", "t0", "t2"])).toBe(2 / 4);
  });
});

describe("without labels", () => {
  const score = lookUp({ "x>a": 0.95, "x>b": 0.92, "x>c": 0.6, "y>a": 0.1, "y>d": 0.3, "y>x": 0.8 });

  test.each([
    [{}, 2],
    [{ threshold: 0.9 }, 1],
    [{ threshold: 0.9, limit: 2 }, 2],
    [{ threshold: 0.5, limit: null }, 3],
    [{ threshold: 0.95 }, 0],
  ])("%j covers %i of 4", async (assignment, count) => {
    expect(await predictedCoverage(["x", "y"], [..."abcd"], score, assignment)).toBe(count / 4);
  });

  test("redundancy is the share of pairs above the threshold", async () => {
    expect(await predictedRedundancy([..."xyz"], score)).toBe(1 / 3);
    expect(await predictedRedundancy([..."xyz"], score, 0.8)).toBe(0);
    expect(await predictedRedundancy(["x"], score)).toBe(0);
  });

  test("BLEU can't assign a key point by the text that it quotes", () => {
    const topic = letterTopic("ab", ["a", "a", "b"]);
    expect(bleuCoverage(topic, ["a 0"])).toBe(1 / 2);
    expect(bleuCoverage(topic, ["b 2"])).toBe(0);
  });

  test("pair accuracy counts a second match as a miss when the limit is one", async () => {
    const scorer = lookUp({ "ab 0>a": 0.99, "ab 0>b": 0.95 });
    const judged = (limit: number) => judgeAssignments([letterTopic("abc", ["ab"])], scorer, { threshold: 0.9, limit });
    expect(accuracy(await judged(1), 0.5)).toBe(2 / 3);
    expect(accuracy(await judged(2), 0.5)).toBe(1);
  });

  test("soft precision looks from key points, and recall from references", async () => {
    const groups = [{ keyPoints: ["x"], references: ["a", "b"] }];
    const scorer = lookUp({ "x>a": 0.8, "x>b": 0.4, "a>x": 0.2 });
    const near = (value: number) => expect.closeTo(value);
    expect(await softScores(groups, scorer)).toEqual({ precision: 0.8, recall: near(0.6), f1: near(0.96 / 1.4) });
    expect(await softScores(groups, scorer, { bothWays: true, rescale: (x) => x / 2 })).toMatchObject({
      precision: 0.4,
      recall: 0.05,
    });
  });

  test("sides are apart only where both lists have them", () => {
    const sided = [
      { text: "p", stance: "pro" },
      { text: "c", stance: "con" },
    ] as const;
    expect(sideGroups([sided[0]], sided)).toEqual([
      { keyPoints: ["p"], references: ["p"] },
      { keyPoints: [], references: ["c"] },
    ]);
    expect(sideGroups([{ text: "x", stance: null }], sided)).toEqual([{ keyPoints: ["x"], references: ["p", "c"] }]);
  });

  test("a text is embedded once, and a pair scored once", async () => {
    const seen: string[] = [];
    const cosine = cosineScorer({
      async embed(texts) {
        seen.push(...texts);
        return texts.map((text) => (text === "a" ? Float32Array.of(1, 0) : Float32Array.of(0, 1)));
      },
    });
    let asked = 0;
    const cached = cachedScorer((pairs) => {
      asked += pairs.length;
      return cosine(pairs);
    });
    await cached([{ text: "a", keyPoint: "b" }]);
    expect(
      await cached([
        { text: "a", keyPoint: "a" },
        { text: "a", keyPoint: "b" },
      ]),
    ).toEqual([1, 0]);
    expect([seen, asked]).toEqual([["a", "b"], 2]);
  });
});

describe("data for testing a metric", () => {
  const topic = letterTopic("abcd", [..."aaaabbbbccccdddd", "ab", "cd", "ad", ""]);
  const reversed = { ...topic, texts: topic.texts.toReversed() };

  test("coverage sets have one size, no repeats and just the coverage asked for", () => {
    const sets = coverageSets([topic], { size: 8 });
    expect(sets).toHaveLength(27);
    for (const { texts, level, coverage } of sets) {
      const ids = texts.map(({ id }) => id);
      expect(new Set(ids).size).toBe(8);
      expect([labelCoverage(topic, ids, "plain", Infinity).coverage, coverage]).toEqual([level, level]);
    }
    expect(new Set(sets.map(({ texts }) => texts.map(({ id }) => id).join())).size).toBe(27);
    expect(coverageSets([reversed], { size: 8 }).map(({ texts }) => texts)).toEqual(sets.map(({ texts }) => texts));
    expect(() => coverageSets([topic])).toThrow(/No 25 texts of "Letters"/);
  });

  test("duplicate pairs are balanced, and labelled by shared references", () => {
    const pairs = duplicatePairs([topic], { perTopic: 20 });
    expect([pairs.length, pairs.filter(({ positive }) => positive).length]).toEqual([40, 20]);
    for (const { text, keyPoint, positive } of pairs) {
      expect([..."abcd"].some((letter) => text.includes(letter) && keyPoint.includes(letter))).toBe(positive);
    }
    expect(duplicatePairs([reversed], { perTopic: 20 })).toEqual(pairs);
  });

  test("negatives can come from other topics", () => {
    const pairs = duplicatePairs([topic, letterTopic("x", [..."xxx"], "Other")], { negatives: "other-topic" });
    for (const { text, keyPoint, positive } of pairs)
      expect(text.includes("x") === keyPoint.includes("x")).toBe(positive);
    expect(() => duplicatePairs([topic], { negatives: "other-topic" })).toThrow(/more topics/);
  });

  test("a sweep over stretched scores", () => {
    const items = minMax([
      { score: 2, positive: false },
      { score: 4.5, positive: false },
      { score: 9, positive: true },
      { score: 12, positive: true },
    ]);
    expect(thresholdSweep(items).map((step) => step.accuracy * 4)).toEqual([3, 3, 3, 4, 4, 4, 4, 3, 3, 3, 2]);
  });
});

describe("mAP", () => {
  const topic = letterTopic("ab", [..."aaaaaa"]);
  topic.texts[0]!.labels.delete("b");

  test("an undecided pair is a miss or a hit, and the final scorer counts the share of hits", () => {
    const predictions = { t0: { a: 0.1, b: 0.9 }, t1: { a: 0.8, unknown: 1 }, t2: { b: 0.7 }, t3: { a: 0.6 } };
    expect(meanAveragePrecision([topic], predictions)).toEqual({
      first: { strict: 1 / 2, relaxed: 1 },
      final: { strict: 1 / 6, relaxed: 2 / 3 },
    });
  });

  test("leaving arguments out doesn't pay", () => {
    expect(meanAveragePrecision([topic], { t5: { a: 0.9 } }).first.strict).toBe(1 / 3);
  });

  test("a tie at the cut doesn't go by the order of rows", () => {
    const predictions = Object.fromEntries(topic.texts.map(({ id }, i) => [id, { [i < 3 ? "a" : "b"]: 0.5 }]));
    const reversed = { ...topic, texts: topic.texts.toReversed() };
    expect(meanAveragePrecision([reversed], predictions)).toEqual(meanAveragePrecision([topic], predictions));
  });
});
