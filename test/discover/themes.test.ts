import { describe, expect, test } from "vitest";
import { toCodebook } from "../../src/assign/themes/codebook.js";
import { seededRandom, shuffled } from "../../src/core/random.js";
import { candidateLabels, frequentPhrases } from "../../src/discover/themes/labels.js";
import { analyze } from "../../src/pipeline/analyze.js";
import { match } from "../../src/pipeline/match.js";
import { wordModels } from "../support/word-models.js";

const model = wordModels();
const FRAMES = ["The X: bad", "X are so bad", "Our X? Bad", "Fix the X", "Fix our X now", "X, by far", "It is the X"];
const about = (subject: string, size = FRAMES.length) =>
  FRAMES.slice(0, size).map((frame) => frame.replace("X", subject));
const TEXTS = [...about("ferries"), ...about("beaches", 6), ...about("museums", 5)];

const find = async (texts, options = {}) => (await analyze(texts, { model, ...options })).topics[0];
const counts = (topic) => topic.themes.map(({ label, count }) => [label, count]);

describe("found themes", () => {
  test("are named in the survey's words, and sorted by count", async () => {
    expect(counts(await find(TEXTS))).toEqual([
      ["Ferries", 7],
      ["Beaches", 6],
      ["Museums", 5],
    ]);
  });

  test("are the same in any row order", async () => {
    const described = (topic) => topic.themes.map(({ label, count, examples }) => ({ label, count, examples }));
    expect(described(await find(shuffled(TEXTS, seededRandom(3))))).toEqual(described(await find(TEXTS)));
  });

  test("give the same counts as a codebook", async () => {
    const topic = await find(TEXTS);
    const [again] = (await match(TEXTS, [], { model, codebook: toCodebook(topic) })).topics;
    expect(again.themes.map(({ matches }) => matches)).toEqual(topic.themes.map(({ matches }) => matches));
  });

  test("are as many as were asked for, and broader if they are fewer", async () => {
    const two = await find(TEXTS, { themes: 2 });
    expect(two.themes).toHaveLength(2);
    expect(two.themes[0].count).toBeGreaterThan(7);
    expect((await find(TEXTS, { themes: 0 })).themes).toBeUndefined();
  });

  test("warn when the responses hold fewer than were asked for", async () => {
    const { warnings } = await analyze(TEXTS, { model, themes: 30 });
    expect(warnings).toContainEqual(expect.stringMatching(/distinct themes, not 30/));
  });

  test("keep a debate's sides apart", async () => {
    const side = (stance, texts) => texts.map((text) => ({ text, stance }));
    const topic = await find([...side("pro", TEXTS.slice(0, 13)), ...side("con", TEXTS.slice(7))]);
    expect(topic.themes.map(({ stance, label, count }) => `${stance} ${label} ${count}`).sort()).toEqual([
      "con Beaches 6",
      "con Museums 5",
      "pro Beaches 6",
      "pro Ferries 7",
    ]);
  });

  test("are suggested for what a codebook leaves uncoded", async () => {
    const topic = await find(TEXTS, { codebook: ["Ferries"] });
    expect(counts(topic)).toEqual([["Ferries", 7]]);
    expect(topic.suggestedThemes.map(({ label, count }) => [label, count])).toEqual([
      ["Beaches", 6],
      ["Museums", 5],
    ]);
  });

  test.each([[["Ferries"]], [["👍", "👎"]], [Array(30).fill("The ferries are bad")]])(
    "lose no response of a survey with next to nothing in it: %#",
    async (texts) => {
      const topic = await find(texts, { keepNonAnswers: true });
      const coded = topic.themes.flatMap(({ matches }) => matches.map(({ responseId }) => responseId));
      expect(new Set([...coded, ...topic.uncoded]).size + topic.skipped.length).toBe(texts.length);
    },
  );
});

describe("candidate labels", () => {
  const labelsOf = (texts: string[], given = []) =>
    candidateLabels(
      texts.map((text) => [text]),
      { casing: new Map(), given, english: true },
    ).map(({ text }) => text);

  test("never restate the question", () => {
    const texts = ["The hotel pool", "A hotel pool"];
    expect(labelsOf(texts)).toContain("Hotel pool");
    expect(labelsOf(texts, ["How was the hotel pool?"]).filter((label) => /^(hotel|pool)/i.test(label))).toEqual([]);
  });

  test("come from another trade only if the survey has its words", () => {
    expect(labelsOf(["The ward was noisy"])).not.toContain("Fuel economy");
    expect(labelsOf(["It burns fuel", "Poor economy"])).toContain("Fuel economy");
  });

  test("are phrases that two responses use, and no piece of a sentence", () => {
    const texts = [["Everything was good on bus routes"], ["Everything was good, bar one bus route"], ["Trams"]];
    expect(frequentPhrases(texts).sort()).toEqual(["bus", "bus route", "good", "route"]);
  });
});
