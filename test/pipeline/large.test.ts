// Surveys that are larger than the sample that key points are chosen on. The texts are model-written.
import { afterAll, expect, test } from "vitest";
import { madeSurvey } from "../../bench/made-survey.js";
import { createCounter } from "../../src/assign/count.js";
import { rememberBatches } from "../../src/core/recent.js";
import { drawResponses, WIDE_SAMPLE } from "../../src/core/sample.js";
import { analyze, loadModels, match } from "../../src/index.js";
import { RENT, THREE_POINTS } from "../support/responses.js";

const model = await loadModels("fast", { cache: true });
afterAll(() => model.close());

test("a point that 0.2% make is found, and the order of the rows changes nothing", async () => {
  const { texts, planted } = madeSurvey(4000);
  const rows = texts.map((text, id) => ({ text, id }));
  const [{ keyPoints }] = (await analyze(rows, { model, themes: 0 })).topics;
  expect(keyPoints.find(({ text }) => planted.test(text)).count).toBeGreaterThanOrEqual(6);
  expect((await analyze(rows.toReversed(), { model, themes: 0 })).topics[0].keyPoints).toEqual(keyPoints);
});

test("a text is embedded once, however often it is written", async () => {
  const asked = [];
  const embed = (texts) => {
    asked.push(...texts);
    return model.encoder.embed(texts);
  };
  const responses = Array.from({ length: 20_000 }, (_, i) => THREE_POINTS[i % THREE_POINTS.length]);
  const [topic] = (await analyze(responses, { model: { ...model, encoder: { embed } } })).topics;
  expect(asked).toHaveLength(new Set(asked).size);
  expect(topic.keyPoints[0].count).toBeGreaterThan(5000);
});

test("the size of the jobs changes no count", async () => {
  const { texts } = madeSurvey(1300);
  const keyPoints = texts.slice(0, 45);
  const workers = { connect: async () => ({ ...createCounter(model), jobSize: 97, close: async () => {} }) };
  expect(await match(texts, keyPoints, { model, workers })).toEqual(await match(texts, keyPoints, { model }));
});

test("a sample takes copies one by one, and few from a campaign", () => {
  const responses = Array.from({ length: 60_000 }, (_, i) => ({
    id: `${i}`,
    text: [RENT[0], `letter ${i}`, `text ${i}`][i % 3],
    stance: null,
  }));
  const drawn = drawResponses(responses, (id) => (id % 3 === 1 ? "1" : id));
  expect(drawn).toHaveLength(WIDE_SAMPLE);
  expect(drawn.filter(({ text }) => text.startsWith("letter"))).toHaveLength(30);
  expect(drawn.filter(({ text }) => text === RENT[0]).length / drawn.length).toBeCloseTo(0.5, 1);
});

test("calls that overlap share their work, and a failure is not remembered", async () => {
  const batches = [];
  const double = rememberBatches(10, String, async (fresh, fails) => {
    batches.push(fresh);
    if (fails) throw new Error("failed");
    return fresh.map((n) => 2 * n);
  });
  expect(await Promise.all([double([1, 2, 1]), double([2, 3])])).toEqual([
    [2, 4, 2],
    [4, 6],
  ]);
  await expect(double([4], true)).rejects.toThrow("failed");
  expect(await double([4, 1])).toEqual([8, 2]);
  expect(batches).toEqual([[1, 2], [3], [4], [4]]);
});
