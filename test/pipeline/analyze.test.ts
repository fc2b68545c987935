// The texts here are model-written.
import { afterAll, describe, expect, test } from "vitest";
import { analyze, loadModels, match, readResponses, UsageError } from "../../src/index.js";
import { testedPresets } from "../support/presets.js";
import { LIBRARY, RENT, ROADS, THREE_POINTS, textsOf } from "../support/responses.js";

const model = await loadModels();
afterAll(() => model.close());

describe("analyze", () => {
  test.each(testedPresets)("%s finds the three points of 24 responses", async (preset) => {
    const { topics, run } = await analyze(THREE_POINTS, { model: preset });
    const groups = topics[0].keyPoints.map((keyPoint) => {
      const texts = textsOf(topics[0], keyPoint);
      expect(texts.length).toBeGreaterThanOrEqual(6);
      return [ROADS, RENT, LIBRARY].findIndex((group) => texts.every((text) => group.includes(text)));
    });
    expect(groups.sort()).toEqual([0, 1, 2]);
    expect(run.verified).toBe(true);
  });

  test("the sample gives one result in any order and on any number of threads, and loses no row", async () => {
    const { responses } = await readResponses("examples/town-survey.csv");
    const result = await analyze(responses, { model });
    const [topic] = result.topics;
    const [again] = (await analyze(responses.toReversed(), { threads: 1 })).topics;
    expect(again.keyPoints).toEqual(topic.keyPoints);

    const matched = new Set(topic.keyPoints.flatMap(({ matches }) => matches.map(({ responseId }) => responseId)));
    expect(matched.size + topic.unmatched.length).toBe(topic.denominator);
    expect(topic.denominator + topic.skipped.length).toBe(responses.length);
    const letters = (text) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
    for (const { text, source } of topic.keyPoints) {
      const response = topic.responses.find(({ id }) => id === source.responseId);
      expect(letters(response.text.slice(source.start, source.end))).toBe(letters(text));
    }
  });

  test.each([1, 2, 5])("k = %i gives that many", async (k) => {
    expect((await analyze(THREE_POINTS, { model, k })).topics[0].keyPoints).toHaveLength(k);
  });

  test.each([0, 1, 2, 3])("k = 10 with %i responses gives one for each", async (count) => {
    const { topics } = await analyze([ROADS[0], RENT[0], LIBRARY[0]].slice(0, count), { model, k: 10 });
    expect(topics.flatMap(({ keyPoints }) => keyPoints)).toHaveLength(count);
  });

  test("a view and its negation are two key points", async () => {
    const safer = [
      "Bike lanes make streets safer",
      "Streets are safer with bike lanes",
      "Bike lanes make the streets much safer",
    ];
    const not = [
      "Bike lanes don't make streets safer",
      "Bike lanes do not make the streets any safer",
      "Streets are no safer with bike lanes",
    ];
    const [topic] = (await analyze([...safer, ...not], { model })).topics;
    expect(topic.keyPoints.map((keyPoint) => textsOf(topic, keyPoint).sort()).sort()).toEqual([
      not.sort(),
      safer.sort(),
    ]);
  });

  test("topics and stances are kept apart", async () => {
    const { topics } = await analyze(
      [
        ...RENT.map((text, i) => ({ text, topic: "A", stance: i % 2 ? "pro" : "con" })),
        ...ROADS.map((text) => ({ text, topic: "B" })),
      ],
      { model },
    );
    expect(topics.map(({ topic, denominator }) => [topic, denominator])).toEqual([
      ["A", 8],
      ["B", 8],
    ]);
    expect(topics[0].keyPoints.map(({ stance }) => stance).sort()).toEqual(["con", "pro"]);
    for (const { stance, matches } of topics[0].keyPoints) {
      for (const { responseId } of matches)
        expect(topics[0].responses.find(({ id }) => id === responseId).stance).toBe(stance);
    }
  });

  test("stops when its signal does", async () => {
    const controller = new AbortController();
    const options = { model, signal: controller.signal, onProgress: () => controller.abort(new Error("enough")) };
    await expect(analyze(THREE_POINTS, options)).rejects.toThrow("enough");
  });

  test.each([{ k: 0 }, { threads: 1.5 }, { strictness: "harsh" }])("refuses %o", async (options) => {
    await expect(analyze(RENT, options)).rejects.toThrow(UsageError);
  });
});

describe("match", () => {
  test("counts a response under each point that it makes, every copy, and keeps a point that nobody makes", async () => {
    const both = "Rent is too high and the buses never come.";
    const keyPoints = ["Rent is too expensive", "The buses don't come", "Plant more trees"];
    const [topic] = (await match([both, both, LIBRARY[0]], keyPoints, { model })).topics;
    expect(topic.keyPoints.map(({ id, count }) => [id, count])).toEqual([
      ["kp1", 2],
      ["kp2", 2],
      ["kp3", 0],
    ]);
    expect(topic.unmatched.map(({ responseId }) => responseId)).toEqual(["3"]);
  });

  test("a stricter level never matches more", async () => {
    const { responses } = await readResponses("examples/town-survey.csv");
    const counts = [];
    for (const strictness of ["loose", "normal", "strict"]) {
      counts.push(
        (await match(responses, ["The roads need repair"], { model, strictness })).topics[0].keyPoints[0].count,
      );
    }
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(counts[0]).toBeGreaterThan(counts[2]);
  });
});
