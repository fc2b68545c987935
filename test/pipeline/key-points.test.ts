import { expect, test, vi } from "vitest";
import { KpaError } from "../../src/core/errors.js";
import type { KeyPointInput } from "../../src/core/inputs.js";
import { prepareKeyPoints } from "../../src/pipeline/key-points.js";

function prepare(keyPoints: (string | KeyPointInput)[], topics: (string | null)[] = [null]) {
  const warn = vi.fn();
  const lists = prepareKeyPoints(keyPoints, topics, warn);
  return { lists, texts: lists.map((list) => list.map(({ wordings }) => wordings[0])), warn };
}

test("numbers key points around the given ids, and finds parents by id or text", () => {
  const { lists } = prepare([
    "Better transport",
    { text: "More buses", id: "kp1", parent: "better  TRANSPORT" },
    { text: "Night buses", parent: "kp1", stance: "pro" },
  ]);
  expect(lists[0]).toMatchObject([
    { id: "kp2", wordings: ["Better transport"], stance: null, parent: null },
    { id: "kp1", wordings: ["More buses"], stance: null, parent: "kp2" },
    { id: "kp3", wordings: ["Night buses"], stance: "pro", parent: "kp1" },
  ]);
});

test("a parent named by a text that both sides share is the one on the child's side", () => {
  const { lists } = prepare([
    { text: "Cost", stance: "pro" },
    { text: "Cost", stance: "con" },
    { text: "Fares", stance: "con", parent: "Cost" },
  ]);
  expect(lists[0]![2]!.parent).toBe("kp2");
});

test("shares key points out by topic, where ids may repeat", () => {
  const { texts, warn } = prepare(
    [{ text: "Swings", id: "a", topic: " parks" }, { text: "Holes", id: "a", topic: "ROADS" }, "Cost"],
    ["Parks", "Roads"],
  );
  expect(texts).toEqual([
    ["Swings", "Cost"],
    ["Holes", "Cost"],
  ]);
  expect(warn).not.toHaveBeenCalled();
});

test("a list for one topic applies to responses on one topic, whatever its name", () => {
  expect(prepare([{ text: "Swings", topic: "Last year" }], ["This year"]).texts).toEqual([["Swings"]]);
});

const TWO_TOPICS = [
  { text: "Swings", topic: "Parks" },
  { text: "Fines", topic: "Library" },
];

test("warns of a topic without key points, and of key points without responses", () => {
  const { texts, warn } = prepare(TWO_TOPICS, ["Library", "Parks", "Roads"]);
  expect(texts).toEqual([["Fines"], ["Swings"], []]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"Roads"')]]);
  expect(prepare(TWO_TOPICS, ["Parks"]).warn.mock.calls).toEqual([[expect.stringContaining('"Library"')]]);
});

test("a question whose wording has changed is an error that names both wordings", () => {
  expect(() => prepare(TWO_TOPICS, ["Parks", "Our library"])).toThrow(/"Library".*"Our library"/);
});

test.each<[(string | KeyPointInput)[], RegExp]>([
  [[], /is empty/],
  [["Rent", " "], /keyPoints\[1\]\.text must be/],
  [
    [
      { text: "Rent", id: "a" },
      { text: "Buses", id: "a" },
    ],
    /have the id "a"/,
  ],
  [[{ text: "Rent", parent: "Housing" }], /has the parent "Housing"/],
  [[{ text: "Rent", parent: "Rent" }], /lead back/],
  [
    [
      { text: "Rent", parent: "Homes" },
      { text: "Homes", parent: "Rent" },
    ],
    /lead back/,
  ],
])("refuses %j", (keyPoints, message) => {
  expect(() => prepare(keyPoints)).toThrow(KpaError);
  expect(() => prepare(keyPoints)).toThrow(message);
});
