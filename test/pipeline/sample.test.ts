import { expect, test } from "vitest";
import { addShares } from "../../src/assign/groups/shares.js";
import { seededRandom, shuffled } from "../../src/core/random.js";
import { prepareTopics } from "../../src/pipeline/topics.js";
import { formatMarkdown, formatTable, resultSchema } from "../../src/report/index.js";
import { sampleResult } from "../report/sample.js";

const draw = (responses, sample) => prepareTopics(responses, { sample }, () => {});
const numbered = (count, more = {}) => Array.from({ length: count }, (_, i) => ({ text: `Fix road ${i}`, ...more }));

test("each topic keeps N of its responses, and accounts for the other rows", () => {
  const [large, small] = draw(
    [...numbered(50, { topic: "a" }), { text: "n/a", topic: "a" }, ...numbered(10, { topic: "b" })],
    10,
  );
  expect(large.responses).toHaveLength(10);
  expect(large.skipped.map(({ reason }) => reason)).toEqual([...Array(40).fill("not in the sample"), "non-answer"]);
  expect(small.skipped).toEqual([]);
});

test("the order of the rows makes no difference, also among copies", () => {
  const rows = Array.from({ length: 300 }, (_, i) => ({ text: `Fix road ${i % 7}`, fields: { area: `${i % 11}` } }));
  const kept = (given) =>
    draw(given, 40)[0]
      .responses.map(({ text, fields }) => `${text} ${fields.area}`)
      .sort();
  expect(kept(shuffled(rows, seededRandom(1)))).toEqual(kept(rows));
});

test("copies of a text are drawn one by one", () => {
  const [{ responses }] = draw([...Array(3000).fill("More parks"), ...numbered(7000)], 1000);
  const copies = responses.filter(({ text }) => text === "More parks").length;
  // 300 are expected, with a standard deviation of 14.
  expect(Math.abs(copies - 300)).toBeLessThan(42);
});

test("only a topic that was sampled gets intervals, and reports show them", () => {
  const result = sampleResult();
  const [topic] = result.topics;
  expect(addShares(topic, []).keyPoints[0].interval).toBeUndefined();

  topic.skipped.push({ id: "e", row: 9, text: "More parks", reason: "not in the sample" });
  result.topics = [addShares(topic, [])];
  result.run.options.sample = 4;
  expect(resultSchema.parse(result)).toEqual(result);
  expect(result.topics[0].keyPoints[0].interval).toEqual({
    low: expect.closeTo(0.15, 3),
    high: expect.closeTo(0.85, 3),
  });
  for (const report of [formatTable(result), formatMarkdown(result)]) {
    expect(report).toContain("A random sample of 4 of 5 responses was counted.");
    expect(report).toContain("50.0% (15.0–85.0)");
  }
});
