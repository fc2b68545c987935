// The shipped coder, on model-written responses that it was not trained on.

import { afterAll, expect, test } from "vitest";
import { loadModels } from "../../src/models/models.js";
import { analyze } from "../../src/pipeline/analyze.js";
import { match } from "../../src/pipeline/match.js";
import { LIBRARY, RENT, ROADS, THREE_POINTS } from "../support/responses.js";

const model = await loadModels("standard");
afterAll(() => model.close());

test("labels alone code a response, with a sentiment under each theme", async () => {
  const texts = [
    "Kind staff but a long wait",
    "I was seen straight away",
    "The receptionist was rude",
    "Nowhere to leave the car",
  ];
  const codebook = ["Staff attitude", "Waiting time", "Parking", "Food"];
  const [topic] = (await match(texts, [], { model, codebook, topic: "How was your visit?" })).topics;
  expect(topic.themes.map(({ matches }) => matches.map((own) => `${own.responseId} ${own.sentiment}`).sort())).toEqual([
    ["1 positive", "3 negative"],
    ["1 negative", "2 positive"],
    ["4 negative"],
    [],
  ]);
});

test("a non-answer is listed as skipped, and an opinion in like words is counted", async () => {
  const none = [
    "Please refer to the enclosed document",
    "I have no view on this either way",
    "Test entry",
    "Same as my last answer",
  ];
  const opinions = [
    "I don't know why the buses are so dear",
    "No idea how anyone can afford the rent",
    "Nothing",
    "See the state of the roads",
  ];
  const options = { model, codebook: ["Buses"], topic: "What should the town change?" };
  const [topic] = (await match([...none, ...opinions], [], options)).topics;
  expect(topic.skipped.map(({ text, reason }) => [text, reason])).toEqual(none.map((text) => [text, "non-answer"]));
});

test("three subjects are three themes, each with its key points inside", async () => {
  const [topic] = (await analyze(THREE_POINTS, { model })).topics;
  const textsUnder = (label: RegExp) =>
    topic.themes
      .find((theme) => label.test(theme.label))
      .matches.map(({ responseId }) => THREE_POINTS[Number(responseId) - 1])
      .sort();
  expect(topic.themes).toHaveLength(3);
  expect([/pothole|road/i, /rent/i, /librar|hours/i].map(textsUnder)).toEqual(
    [ROADS, RENT, LIBRARY].map((own) => own.toSorted()),
  );
  expect(new Set(topic.keyPoints.map(({ theme }) => theme))).toEqual(new Set(topic.themes.map(({ id }) => id)));
});
