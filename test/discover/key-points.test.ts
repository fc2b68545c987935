// Choosing key points, on made surveys and stand-in models, so that each cosine and verdict is known.
import { expect, test } from "vitest";
import { readSurvey } from "../../src/assign/survey.js";
import { findKeyPoints } from "../../src/discover/key-points/find.js";
import { canQuote } from "../../src/discover/key-points/wording.js";
import { analyze } from "../../src/pipeline/analyze.js";
import { match } from "../../src/pipeline/match.js";
import { standInModels } from "../support/stand-in-models.js";

interface Made {
  name: string;
  size: number;
  /** Points with one subject are near each other. */
  subject?: string;
  /** The point that the verifier takes it to make. */
  means?: string;
  denies?: string;
}

const AXES = 80;
const letters = (n: number): string => [...String(n)].map((digit) => "bcdfghjklm"[digit]).join("a");
const pointOf = (text: string): string => text.split(" ")[0];

/** Each response is a point's name and a word of its own, and its vector lies near the point's direction. */
function make(points: readonly Made[]) {
  const names = [...new Set(points.flatMap(({ name, subject }) => [name, subject ?? name]))];
  const vectors = {};
  for (const { name, size, subject = name } of points) {
    for (let i = 0; i < size; i++) {
      const vector = Array(2 * AXES).fill(0);
      vector[names.indexOf(subject)] += 1;
      vector[names.indexOf(name)] += 0.7;
      vector[AXES + (i % AXES)] = 0.2;
      vectors[`${name} is my point ${letters(i)}`] = vector;
    }
  }
  const made = (text: string): Made => points.find(({ name }) => name === pointOf(text));
  let verified = 0;
  const model = standInModels(vectors, (text, keyPoint) => {
    verified++;
    const [a, b] = [made(text), made(keyPoint)];
    if (a.denies === b.name || b.denies === a.name) return "opposite";
    return (a.means ?? a.name) === (b.means ?? b.name) ? "match" : "different";
  });
  return { texts: Object.keys(vectors), model, verified: () => verified };
}

async function list(points: readonly Made[], options = {}) {
  const { texts, model } = make(points);
  return (await analyze(texts, { model, themes: 0, ...options })).topics[0].keyPoints;
}
const counts = (keyPoints) => keyPoints.map(({ text, count }) => [pointOf(text), count]);

/** Chooses without counting. */
async function chosen({ texts, model }, themes?: string[][]) {
  const responses = texts.map((text, row) => ({ id: text, row, text, stance: null, fields: {} }));
  const survey = readSurvey({ topic: null, responses, skipped: [] }, { models: model, threshold: 0.4, monitor: {} });
  const drafts = await findKeyPoints(survey, {
    ...{ given: [], k: null, scorer: model.scorer, warn: () => {} },
    themes: themes?.map((names) => new Set(texts.filter((text) => names.includes(pointOf(text))))),
  });
  return drafts.map(({ wordings }) => pointOf(wordings[0]));
}

const many = (count: number, size: number): Made[] =>
  Array.from({ length: count }, (_, i) => ({ name: `P${letters(i)}`, size }));

test("a small point survives beside a large one, and a point that one response makes is left out", async () => {
  const points = [
    { name: "Rent", size: 300 },
    { name: "Bats", size: 4 },
    { name: "Kites", size: 1 },
  ];
  expect(counts(await list(points))).toEqual([
    ["Rent", 300],
    ["Bats", 4],
  ]);
});

test("two wordings of one point are one key point, with both counted", async () => {
  const points = [
    { name: "Rent", size: 20, subject: "Homes" },
    { name: "Landlords", size: 12, subject: "Homes", means: "Rent" },
    ...many(6, 10),
  ];
  const keyPoints = await list(points);
  expect(keyPoints).toHaveLength(7);
  expect(keyPoints[0].count).toBe(32);
});

test("two points on one subject stay two, and opposite ones are linked", async () => {
  const points = [
    { name: "More", size: 30, subject: "Lanes" },
    { name: "Fewer", size: 12, subject: "Lanes", denies: "More" },
    { name: "Wider", size: 8, subject: "Lanes" },
    ...many(6, 6),
  ];
  expect((await list(points)).slice(0, 3).map(({ text, count, opposes }) => [pointOf(text), count, opposes])).toEqual([
    ["More", 30, ["kp2"]],
    ["Fewer", 12, ["kp1"]],
    ["Wider", 8, undefined],
  ]);
});

test("a text that denies its nearest key point is checked against the next", async () => {
  const [text, praise, complaint] = ["It could hardly be worse", "It is good", "It is bad"];
  const vectors = { [text]: [1, 0, 0], [praise]: [0.6, 0.8, 0], [complaint]: [0.42, 0, 0.9] };
  const countOf = async (verdictOnPraise) => {
    const model = standInModels(vectors, (_, keyPoint) => (keyPoint === praise ? verdictOnPraise : "match"));
    const { keyPoints } = (await match([text], [praise, complaint], { model })).topics[0];
    return keyPoints.find((point) => point.text === complaint).count;
  };
  expect([await countOf("opposite"), await countOf("different")]).toEqual([1, 0]);
});

test("k stops the list that an automatic number would give, and is met even when the points run out", async () => {
  const points = [40, 20, 10, 5].map((size, i) => ({ name: `P${letters(i)}`, size }));
  const all = counts(await list(points));
  expect(all).toHaveLength(4);
  expect(counts(await list(points, { k: 4 }))).toEqual(all);
  expect(all).toEqual(expect.arrayContaining(counts(await list(points, { k: 2 }))));
  expect(new Set((await list(points, { k: 9 })).map(({ text }) => text)).size).toBe(9);
});

test("no theme takes more than four key points while it is a small part of the survey", async () => {
  const points = [...many(8, 4), { name: "Rent", size: 400 }];
  const themes = [points.slice(0, 8).map(({ name }) => name), ["Rent"]];
  expect(await chosen(make(points))).toHaveLength(9);
  const spread = await chosen(make(points), themes);
  expect(spread).toHaveLength(5);
  expect(spread).toContain("Rent");
});

test("a small theme gets a key point when larger points could fill the list", async () => {
  const points = [...many(52, 8), { name: "Bats", size: 3 }];
  const themes = [points.slice(0, 52).map(({ name }) => name), ["Bats"]];
  expect(await chosen(make(points))).not.toContain("Bats");
  expect(await chosen(make(points), themes)).toContain("Bats");
});

test("choosing and counting together read few more pairs than counting alone", async () => {
  const [analysed, counted] = [make(many(5, 80)), make(many(5, 80))];
  const { keyPoints } = (await analyze(analysed.texts, { model: analysed.model, themes: 0 })).topics[0];
  await match(counted.texts, keyPoints, { model: counted.model });
  expect(counted.verified()).toBeGreaterThan(300);
  expect(analysed.verified()).toBeLessThan(1.2 * counted.verified());
});

test.each([
  ["Fix the roads. Thanks", 0, 14, true],
  ["Die Mieten sind unbezahlbar", 0, 22, false],
  ["我們需要更多的公車", 0, 4, true],
  ["我們需要更多的公車", 0, 3, false],
  ["See https://example.org/plan", 0, 28, false],
  ["1,500", 0, 5, false],
])("%j can be quoted from %d to %d: %s", (text, start, end, expected) => {
  expect(canQuote(text, { start, end })).toBe(expected);
});
