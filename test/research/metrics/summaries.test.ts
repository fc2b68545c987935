// Model-written summaries, each with one fault, on which each measure must move as it should.
import { expect, test } from "vitest";
import { mean } from "../../../src/core/collections.js";
import { loadKeyPointQuality } from "../../../src/models/scorers.js";
import { evaluate } from "../../../src/research/evaluate/evaluate.js";
import { listSubmission } from "../../../src/research/evaluate/submission.js";
import { bleu } from "../../../src/research/metrics/bleu.js";
import { hierarchicalCoverage } from "../../../src/research/metrics/hierarchy.js";
import { informativeness } from "../../../src/research/metrics/informativeness.js";
import { fakeModels } from "../papers/fakes.js";

const SOURCES = ["The town bus is late", "Late trams, late trains", "The rent in town is high", "Rents are high"];

test.each([
  // Less "town", the sources have nine uses of content words.
  ["both points", ["The bus is late", "High rent"], 7 / 9],
  ["one point twice", ["High rent", "Rents are high"], 4 / 9],
  ["vaguer points", ["The bus", "Rent"], 3 / 9],
  ["the topic again", ["This is the town"], 0],
  ["what nobody said", ["Penguins juggle marmalade"], 0],
])("informativeness of %s", (_, keyPoints, expected) => {
  expect(informativeness(keyPoints, SOURCES, "Our town")).toBe(expected);
});

// In the stand-in model a text implies another if it names all of the other's subjects.
const REFERENCES = [
  { id: "1", text: "cost" },
  { id: "2", text: "cost bullying", parent: "1" },
  { id: "3", text: "cost freedom", parent: "1" },
  { id: "4", text: "pride comfort" },
];

test.each([
  ["the references themselves", ["cost", "cost bullying", "cost freedom", "pride comfort"], [1, 1, 1, 1]],
  ["a more general point", ["pride"], [0, 0, 0, 1 / 2]],
  ["a more specific point", ["pride comfort freedom"], [0, 0, 0, 1 / 2]],
  ["a parent, which earns part of its children", ["cost"], [1, 1 / 3, 1 / 3, 0]],
  ["a child, which earns part of its parent and none of its sibling", ["cost freedom"], [1 / 3, 0, 1, 0]],
  ["an unrelated point", ["weather"], [0, 0, 0, 0]],
])("hierarchical coverage of %s", async (_, keyPoints, credits) => {
  expect(await hierarchicalCoverage(keyPoints, REFERENCES, fakeModels.crossEncoder.score, 0.5)).toBeCloseTo(
    mean(credits),
    9,
  );
});

test("coherence falls for key points that lean on their context, are cut short or are scrambled", async () => {
  const lists = {
    whole: ["The buses are always late", "Rents are too high for young families", "The town needs more doctors"],
    leaning: ["They are always like that", "It is too much for them", "That needs more of those as well"],
    cut: ["The buses are", "too high for young", "and the town needs more"],
    scrambled: ["Late are the always buses", "For rents young too are families high", "More the doctors needs town"],
  };
  const references = lists.whole.map((text, i) => ({ id: `r${i}`, text, stance: null }));
  const submissions = Object.entries(lists).map(([name, texts]) =>
    listSubmission(
      name,
      texts.map((text) => ({ text })),
    ),
  );
  const coherence = await loadKeyPointQuality(undefined, { threads: 1 });
  const { systems } = await evaluate(submissions, [{ topic: "", split: "", texts: [], references }], {
    coherence,
  }).finally(coherence.close);
  const [whole, ...faulty] = systems.map(({ scores }) => scores.coherence!);
  for (const value of faulty) expect(value).toBeLessThan(whole! / 2);
});

test("unsmoothed BLEU is 0 unless four words in a row are shared", () => {
  const scores = (text: string) =>
    [true, false].map((smoothed) => bleu(text, ["the bus is late again"], { smoothed }) > 0);
  expect([scores("the bus is slow"), scores("the bus is late")]).toEqual([
    [true, false],
    [true, true],
  ]);
});
