// The encoder for themes. The key points' encoder keeps different claims about one subject apart; this one brings them
// together, and near the subject's label.

import { chunks } from "../../core/collections.js";
import { drawSome, type Random, seededRandom, shuffled } from "../../core/random.js";
import { BASES } from "../../models/pins.js";
import { type CodedQuestion, readCodedQuestions } from "../../research/datasets/coded-questions.js";
import { dataFile } from "../../research/datasets/files.js";
import { modelText } from "../../text/tidy.js";
import type { Example } from "../examples.js";
import { givenQuestions, writtenQuestions } from "./coder.js";
import { DEFAULTS, type Recipe } from "./recipe.js";

const RESPONSES = 20;
/** Labels of other questions, which keep any one label from being near every response. */
const STRANGERS = 4;

export function groupsOf(questions: readonly CodedQuestion[], random: Random): Example[] {
  const all = questions.flatMap(({ themes }) => themes);
  return questions.flatMap(({ question, themes, responses }) => {
    const coded = responses.filter(({ codes }) => codes.length > 0);
    return chunks(shuffled(coded, random), RESPONSES).map((own) => {
      const described = random() < 0.15;
      const labels = [...themes, ...drawSome(all, STRANGERS, random)];
      const pairs = own.flatMap(({ codes }, response) =>
        labels.map(({ id }, label) => ({
          a: labels.length + response,
          b: label,
          target: Number(label < themes.length && codes.some(({ theme }) => theme === id)),
          weight: 1 / Math.sqrt(codes.length),
        })),
      );
      const names = labels.map(({ label, description }) => (described ? description : label));
      return { topic: question, texts: [...names, ...own.map(({ text }) => modelText(text))], pairs };
    });
  });
}

export const themeEncoder: Recipe = {
  ...DEFAULTS,
  description: "An encoder that puts a response near the labels of its themes",
  role: "encoder",
  labels: [],
  base: BASES.minilm,
  loss: "softmax",
  rate: 6e-4,
  maxTokens: 64,
  async load(data) {
    const questions = [...(await givenQuestions(data)), ...(await writtenQuestions())];
    const dev = await readCodedQuestions(dataFile(data, "themes/dev.jsonl"));
    const some = dev.map((question) => ({ ...question, responses: question.responses.slice(0, RESPONSES) }));
    return { train: (random) => groupsOf(questions, random), dev: groupsOf(some, seededRandom(1)) };
  },
};
