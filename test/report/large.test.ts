import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { formatCsv, formatJson, renderResult } from "../../src/report/index.js";
import { resultWith, sampleResult } from "./sample.js";

/** Each added response matches the first two key points, and the second one better. */
function grown(count) {
  const result = resultWith('a "line"\nand\u2028another');
  const [topic] = result.topics;
  topic.effectiveSize = undefined;
  for (let i = 0; i < count; i++) {
    topic.responses.push({ id: `r${i}`, row: 10 + count - i, text: `Text ${i}`, stance: null, fields: {} });
    for (const rank of [0, 1])
      topic.keyPoints[rank].matches.push({ responseId: `r${i}`, start: 0, end: 4, score: 0.6 + rank / 10 });
  }
  return result;
}

test("JSON in pieces is the same as JSON in one string", () => {
  for (const result of [sampleResult(), { ...sampleResult(), topics: [] }, grown(30), grown(2000)]) {
    const pieces = [...renderResult(result, "json")];
    expect(pieces.join("")).toBe(formatJson(result));
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(10_000);
  }
});

test("CSV of 2,000 matches is in the order of the rows, best match first", () => {
  const lines = parse(formatCsv(grown(1000)), { columns: true, from: 7 });
  expect(lines).toHaveLength(2000);
  expect(
    lines.findIndex(({ row, key_point_id }, i) => +row !== 11 + (i >> 1) || key_point_id !== (i % 2 ? "kp1" : "kp2")),
  ).toBe(-1);
});
