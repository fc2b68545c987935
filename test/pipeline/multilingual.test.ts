// The texts here are model-written.
import { expect, test } from "vitest";
import { candidateLabels } from "../../src/discover/themes/labels.js";
import { withSoundEnds } from "../../src/discover/themes/material.js";
import { match } from "../../src/index.js";
import { testedPresets } from "../support/presets.js";
import { standInModels } from "../support/stand-in-models.js";

test("the coder is given a long Chinese response in passages that it reads to the end", async () => {
  const sentences = Array.from({ length: 20 }, (_, i) => `第${i}天的房间很干净，但是晚上有一点吵。`);
  const read: string[] = [];
  const code = async (tasks) => {
    read.push(...tasks.map(({ text }) => text));
    return tasks.map(({ labels }) => new Float32Array(4 * labels.length));
  };
  const coder = async () => ({ code, record: { role: "coder", id: "stand-in", revision: null } });
  const model = { ...standInModels({ Noise: [1] }, () => "different"), coder };
  await match([sentences.join("")], [], { model, codebook: [{ label: "Noise" }] });
  expect(Math.max(...read.map(({ length }) => length))).toBeLessThan(170);
  expect(sentences.filter((own) => !read.some((text) => text.includes(own)))).toEqual([]);
});

test("a label that starts or ends with a word of grammar is dropped", () => {
  const rated = { Die: 0.1, Miete: 0.9, "Die Miete": 0.8, "Hohe Miete": 0.7, 覺得: 0.2, 覺得價格: 0.9 };
  const labels = Object.entries(rated).map(([text, quality]) => ({ text, quality }));
  expect(withSoundEnds(labels).map(({ text }) => text)).toEqual(["Die", "Miete", "Hohe Miete", "覺得"]);
});

test("a German survey's labels are its own words", () => {
  const texts = [["Der Tourismus schadet der Landschaft"], ["Wir brauchen weniger Tourismus in den Bergen"]];
  expect(candidateLabels(texts, { casing: new Map(), given: [], english: false }).map(({ text }) => text)).toEqual([
    "Tourismus",
  ]);
});

test.runIf(testedPresets.includes("multilingual"))("English codes count answers in four other languages", async () => {
  const fares = ["Die Fahrkarten sind zu teuer", "Les billets coûtent trop cher", "票价太贵了"];
  const crew = ["La tripulación fue muy amable", "船员都很友好"];
  const texts = [...fares, ...crew, "Die Fahrkarten sind gar nicht teuer", "Je n'ai pas d'avis"];
  const codebook = [{ label: "Ticket prices" }, { label: "Staff" }];
  const { topics, warnings } = await match(texts, ["Tickets are too expensive"], { model: "multilingual", codebook });
  const [{ themes, keyPoints, skipped }] = topics;
  const idsOf = ({ matches }) => matches.map(({ responseId }) => Number(responseId)).sort();
  expect(idsOf(keyPoints[0])).toEqual([1, 2, 3]);
  expect(themes.map(idsOf)).toEqual([
    [1, 2, 3, 6],
    [4, 5],
  ]);
  expect(themes[1].sentiment.positive).toBe(2);
  expect(skipped.map(({ id }) => id)).toEqual(["7"]);
  expect(warnings.join()).not.toContain("not in English");
});
