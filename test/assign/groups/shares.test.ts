import { describe, expect, test } from "vitest";
import { addShares } from "../../../src/assign/groups/shares.js";
import { fisherExact, holm } from "../../../src/assign/groups/significance.js";
import { formatCsv, formatMarkdown, formatTable, match, parseResponses } from "../../../src/index.js";
import { prepareTopics } from "../../../src/pipeline/topics.js";
import { wordModels } from "../../support/word-models.js";

/** Each row is [group, whether it matches, weight]. */
function topicOf(rows) {
  const responses = rows.map(([area, , weight], i) => ({
    id: `${i}`,
    row: i,
    text: "x",
    stance: null,
    fields: { area },
    weight,
  }));
  const matches = responses
    .filter((_, i) => rows[i][1])
    .map(({ id }) => ({ responseId: id, start: 0, end: 1, score: 1 }));
  const count = matches.length;
  const keyPoint = {
    id: "kp1",
    text: "Fix it",
    stance: null,
    parent: null,
    source: null,
    count,
    share: count / rows.length,
    subtreeCount: count,
    matches,
  };
  return { topic: null, denominator: rows.length, responses, skipped: [], keyPoints: [keyPoint], unmatched: [] };
}
const group = (area, hits, size, weight) => Array.from({ length: size }, (_, i) => [area, i < hits, weight]);

// Expected values are those of scipy.stats: fisher_exact, and binomtest's Wilson interval.
test("Fisher's exact test", () => {
  expect(fisherExact(8, 10, 1, 6)).toBeCloseTo(0.034965, 6);
  expect(fisherExact(1, 10, 11, 14)).toBeCloseTo(0.002759, 6);
  expect(fisherExact(0, 5, 0, 5)).toBe(1);
  expect(fisherExact(50_000, 100_000, 50_000, 100_000)).toBeCloseTo(1, 6);
});

test("Holm's correction", () => {
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6].map((p) => expect.closeTo(p, 9)));
});

describe("groups", () => {
  test("a share is of the group's own size, and two groups make one test", () => {
    const [north, south] = addShares(topicOf([...group("North", 8, 10), ...group("South", 1, 6)]), ["area"])
      .keyPoints[0].groups;
    expect(north).toMatchObject({
      count: 8,
      share: 0.8,
      low: expect.closeTo(0.4902, 4),
      high: expect.closeTo(0.9433, 4),
      differs: "higher",
    });
    expect(south).toMatchObject({ p: expect.closeTo(0.034965, 6), differs: "lower" });
  });

  test("a difference that is significant alone doesn't survive many comparisons", () => {
    const rest = ["A", "B", "C", "D", "E"].flatMap((area) => group(area, 6, 20));
    const shares = addShares(topicOf([...group("F", 12, 20), ...rest]), ["area"]).keyPoints[0].groups;
    expect(fisherExact(12, 20, 30, 100)).toBeLessThan(0.05);
    expect(shares.filter(({ differs }) => differs)).toEqual([]);
  });

  test("a group of one, a blank group and a group with no match give zeros, never NaN", () => {
    const topic = addShares(
      topicOf([...group("10", 1, 1), ...group(" ", 1, 2), ...group("9", 0, 3), ...group("<b>|", 0, 1)]),
      ["area"],
    );
    expect(topic.keyPoints[0].groups.map(({ value, share }) => [value, share])).toEqual([
      ["9", 0],
      ["10", 1],
      ["<b>|", 0],
      ["", 0.5],
    ]);
    const result = { run: { verified: true }, topics: [topic], warnings: [] };
    expect(formatTable(result)).toMatch(/9: 0\.0% \(0\.0–56\.1\).*\(blank\): 50\.0%/s);
    expect(formatMarkdown(result)).toContain(
      "| Key point | 9 (n = 3) | 10 (n = 1) | &lt;b&gt;\\| (n = 1) | (blank) (n = 2) |",
    );
    expect(formatTable(result) + formatMarkdown(result)).not.toContain("NaN");
  });
});

test("a theme gets what a key point gets, and changes no key point's test", () => {
  const plain = topicOf([...group("North", 8, 10, 2), ...group("South", 1, 6, 1)]);
  plain.skipped = [{ id: "s", row: 99, text: "x", reason: "not in the sample" }];
  const { count, share, matches } = plain.keyPoints[0];
  const themes = [{ id: "t1", label: "Repairs", description: null, parent: null, count, share, matches }];
  const topic = addShares({ ...plain, themes }, ["area"]);
  const { interval, weighted, groups } = addShares(plain, ["area"]).keyPoints[0];
  expect([interval.low, weighted.share, groups.length]).toEqual([expect.closeTo(0.3318, 4), 17 / 26, 2]);
  for (const code of [topic.themes[0], topic.keyPoints[0]]) expect(code).toMatchObject({ interval, weighted, groups });
});

test("spellings that differ in case or spacing are one group, with a note", async () => {
  const topic = topicOf([...group("North", 2, 3), ...group("north ", 1, 2), ...group("South", 0, 4)]);
  expect(addShares(topic, ["area"]).groups.map(({ value, size }) => [value, size])).toEqual([
    ["North", 5],
    ["South", 4],
  ]);
  const responses = topic.responses.map((response) => ({ fields: response.fields, text: "More buses" }));
  expect((await match(responses, ["More buses"], { by: ["area"], model: wordModels() })).warnings).toEqual([
    expect.stringContaining('"north" is counted with "North"'),
  ]);
});

test.each([
  ["Under 18", "18-24", "25–34", "65+", "Prefer not to say", ""],
  ["Less than $10,000", "$10,000 to $24,999", "$25k-$99k", "$100,000 or more"],
  ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree", "Don't know"],
  ["Very dissatisfied", "Fairly dissatisfied", "Neutral", "Fairly satisfied", "Very satisfied"],
  ["Very poor", "Poor", "Neither good nor poor", "Good", "Very good"],
  ["Never", "Sometimes", "Often", "Always"],
  ["Q4 2023", "Q1 2024", "Q2 2024"],
  ["Nov 2023", "January 2024", "Feb 2024"],
  ["28/12/2023", "03/01/2024", "01/02/2024"],
  ["2023-09", "2023-10", "2024-01"],
  ["Wave 2", "Wave 10"],
  ["-1", "2.5", "10"],
  ["east", "North", "Öland", "West", "Other"],
])("groups come in their natural order: %s, %s", (...values) => {
  const { groups } = addShares(topicOf(values.toReversed().map((value) => [value, true])), ["area"]);
  expect(groups.map(({ value }) => value)).toEqual(values);
});

describe("weights", () => {
  test("give a weighted share, with an interval from the effective size", () => {
    const topic = addShares(topicOf([...group("a", 10, 10, 3), ...group("b", 0, 30, 1), ...group("c", 0, 1, 0)]), [
      "area",
    ]);
    expect(topic.effectiveSize).toBe(30);
    expect(topic.keyPoints[0]).toMatchObject({ count: 10, weighted: { share: 0.5, low: expect.closeTo(0.3315, 4) } });
    expect(topic.keyPoints[0].groups[2]).toMatchObject({ share: 0, p: 1 });
    expect(formatCsv({ topics: [topic], run: {} })).toMatch(/,quote,weight,area\n.*,x,3,a\n/);
  });

  const read = (text, options) =>
    parseResponses(Buffer.from(text), { fileName: "a.csv", textColumns: ["text"], ...options }).responses;

  test("are read with a decimal comma, and a row without one is skipped with that reason", () => {
    const warnings = [];
    const responses = read("text;w\nMore buses;0,5\nMore parks;1,250\nMore shops;\nMore trees;-1\n", {
      weightColumn: "w",
    });
    const [topic] = prepareTopics(responses, {}, (warning) => warnings.push(warning));
    expect(topic.responses.map(({ weight }) => weight)).toEqual([0.5, 1.25]);
    expect(topic.skipped.map(({ row, reason }) => [row, reason])).toEqual([
      [4, "no valid weight"],
      [5, "no valid weight"],
    ]);
    expect(warnings).toEqual([expect.stringContaining("such as row 4")]);
    expect(() => read("text,w\nMore buses,high\n", { weightColumn: "w" })).toThrow("holds no number");
  });

  test("where accepts any value of one column, and needs every column", () => {
    const file = "text,year,area\na b,2016,N\nc d,2017,n\ne f,2018,N\ng h,2016,S\n";
    const kept = read(file, { where: ["year=2016", "Year=2017", "area=N"] }).map(({ skip }) => skip);
    expect(kept).toEqual([undefined, undefined, "filtered out", "filtered out"]);
    expect(() => read(file, { where: ["year=1999"] })).toThrow('"2016", "2017"');
    expect(() => read(file, { where: ["year"] })).toThrow("NAME=VALUE");
  });
});
